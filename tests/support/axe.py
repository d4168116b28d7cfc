"""What axe-core finds serious on a visitor's screen, in light and in dark."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# The colour scheme changes only colours, so the dark pass needs no other rule.
_RUN = """async ([scheme, within]) => {
    const only = scheme === "dark" ? { runOnly: ["color-contrast", "link-in-text-block"] } : {};
    // axe indexes every node, excluded or not, and most nodes are artwork: that is set aside meanwhile.
    const art = [...document.querySelectorAll(".board > svg, svg:is(.diorama, .paints, .icon, .badge)")]
        .map((drawing) => [drawing, [...drawing.childNodes]]);
    for (const [drawing] of art) drawing.replaceChildren();
    const sheets = document.adoptedStyleSheets.splice(0);
    const options = { preload: false, resultTypes: ["violations"], ...only };
    const { violations, passes } = await axe.run({ include: [within] }, options);
    document.adoptedStyleSheets = sheets;
    for (const [drawing, strokes] of art) if (!drawing.firstChild) drawing.append(...strokes);
    if (!passes.length) throw new Error("axe found nothing to check.");
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`));
}"""


def serious_faults(visitor, within):
    page = visitor.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text(encoding='utf-8')} }}")
    visitor.glance()
    dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    for scheme in ("dark", "light") if dark else ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        yield from (f"{scheme}: {fault}" for fault in page.evaluate(_RUN, [scheme, within]))
