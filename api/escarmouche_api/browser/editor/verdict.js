// Whether the layout meets the set-up rule. That is the service's to say, after each change.

import { h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { checkLayout } from "../service/routes.js";
import { list, number, t } from "../words/words.js";
import { fieldsOf } from "./layouts.js";
import { nameOf } from "./pieces.js";

/** Milliseconds that the layout rests before the service is asked. */
const REST = 120;

/**
 * @param {import("./editing.js").Editing} editing
 * @param {string} pack
 * @param {() => void} answered
 * @param {AbortSignal} signal
 */
export function verdict(editing, pack, answered, signal) {
  const element = h("div.verdict", { role: "status" });
  /** @type {Wire.Schemas["LayoutReport"] | Error | undefined} */
  let report;
  let [asked, judged] = ["", ""];
  let timer = 0;

  function ask() {
    const layout = JSON.stringify(fieldsOf(editing.layout));
    if (layout === asked) return;
    asked = layout;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const answer = await checkLayout(layout, pack).catch((/** @type {Error} */ error) => error);
      if (layout !== asked || signal.aborted) return;
      [report, judged] = [answer, layout];
      answered();
    }, REST);
  }

  function retry() {
    asked = "";
    ask();
  }

  /**
   * @param {"large" | "small"} size
   * @param {Wire.Schemas["LayoutReport"]} report
   */
  function tally(size, report) {
    const { count, needed } = report[size];
    const pips = Array.from({ length: needed }, (_, index) =>
      h("i", { class: index < count ? "laid" : null }),
    );
    const limit = t(`verdict.${size}.help`, { across: number(report.large_across) });
    return h(
      "span.tally",
      { class: size, title: limit },
      t(`verdict.${size}`),
      " ",
      h("b", {}, `${count}/${needed}`),
      pips,
    );
  }

  /** @param {Wire.Schemas["LayoutReport"]} report */
  function told(report) {
    const { width, depth, pieces } = editing.layout;
    const astray = pieces.filter(({ x, y }) => x < 0 || y < 0 || x > width || y > depth).map(nameOf);
    // The tallies already say that pieces are missing.
    const problems = report.problems
      .filter(({ rule }) => rule !== "setup.terrain")
      .map(({ detail }) => detail);
    if (astray.length) problems.push(t("verdict.astray", { names: list(astray) }));
    const outcome = t(report.legal ? "verdict.met" : "verdict.unmet");
    return [
      h("strong", { class: report.legal ? "met" : null }, icon(report.legal ? "check" : "warning"), outcome),
      tally("large", report),
      tally("small", report),
      ...problems.map((problem) => h("p.objection", {}, problem)),
    ];
  }

  function draw() {
    ask();
    element.classList.toggle("stale", judged !== asked);
    if (report instanceof Error)
      refresh(element, h("p.objection", {}, report.message), h("button", { click: retry }, t("retry")));
    else if (report) refresh(element, told(report));
  }

  /** @param {string} [id] */
  function measured(id) {
    const piece = report instanceof Error ? undefined : report?.pieces.find((other) => other.id === id);
    return piece ? t(`verdict.piece.${piece.size}`, { across: number(piece.across) }) : "";
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  return { element, draw, measured, legal: () => !(report instanceof Error) && !!report?.legal };
}
