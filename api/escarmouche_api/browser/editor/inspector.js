// The selected piece's name and numbers.

import { fill, h } from "../page/dom.js";
import { checkbox, field, select } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { numberField } from "../page/numbers.js";
import { t } from "../words/words.js";
import { nameOf, SIZES } from "./pieces.js";

/** @typedef {import("./pieces.js").Placed} Placed */

const GROUNDS = /** @type {const} */ (["clear", "difficult", "dangerous", "deadly"]);

/**
 * @param {import("./editing.js").Editing} editing
 * @param {Placed} first The piece as it is now. Each control `show`s it as it is later.
 * @returns {{ element: HTMLElement, show: (piece: Placed) => void }[]}
 */
function controls(editing, first) {
  /** @param {object} change */
  const nature = (change) => ({ nature: { ...(editing.piece ?? first).nature, ...change } });
  /**
   * @param {string} label
   * @param {Parameters<typeof numberField>[1]} bounds
   * @param {(piece: Placed) => number} read
   * @param {(value: number) => Partial<Placed>} change
   */
  function amount(label, bounds, read, change) {
    const { element, set } = numberField(label, bounds, (value) => editing.adjust(change(value), bounds.key));
    return { element, show: (/** @type {Placed} */ piece) => set(read(piece)) };
  }
  /**
   * @param {"x" | "y" | "length" | "width" | "angle"} key
   * @param {{ min: number, max: number }} bounds
   */
  const measure = (key, bounds, label = t(`piece.${key}`)) =>
    amount(
      label,
      { key, ...bounds },
      (piece) => piece[key],
      (value) => ({ [key]: value }),
    );

  const { kind } = first.nature;
  const vertical = kind === "pit" ? "depth" : "height";
  const grounds = select(
    GROUNDS.map((ground) => [ground, t(`ground.${ground}`)]),
    "",
    (ground) => editing.adjust(nature({ ground })),
  );
  const climbing = checkbox(t("piece.climbable"), true, (climbable) => editing.adjust(nature({ climbable })));
  const box = /** @type {HTMLInputElement} */ (climbing.querySelector("input"));
  const footing = kind === "solid" ? climbing : field(t("piece.ground"), grounds);
  footing.classList.add("footing");
  return [
    measure("x", { min: 0, max: editing.layout.width }),
    measure("y", { min: 0, max: editing.layout.depth }),
    ...(first.shape
      ? [measure("length", SIZES), measure("width", SIZES), measure("angle", { min: -360, max: 360 })]
      : [measure("length", SIZES, t("piece.diameter"))]),
    amount(
      t(`piece.${vertical}`),
      { key: vertical, min: kind === "area" ? 0 : 0.1, max: SIZES.max },
      ({ nature }) => (nature.kind === "pit" ? nature.depth : (nature.height ?? 0)),
      (value) => nature({ [vertical]: value || null }),
    ),
    {
      element: footing,
      show({ nature }) {
        if (nature.kind === "solid") box.checked = nature.climbable;
        else grounds.value = nature.ground;
      },
    },
  ];
}

/** @param {import("./editing.js").Editing} editing */
export function inspector(editing) {
  const element = h("section.panel.inspector", { tabindex: -1, "aria-label": t("piece") });
  const size = h("p.hint");
  const name = h("input", {
    maxlength: 60,
    "aria-label": t("piece.name"),
    input: () => editing.adjust({ name: name.value.trim() || null }, name),
  });
  /**
   * @param {"copy" | "remove"} deed
   * @param {() => void} click
   */
  const tool = (deed, click) =>
    h(
      "button",
      { title: t(`piece.${deed}`), "aria-label": t(`piece.${deed}`), "data-key": deed, click },
      icon(deed),
    );
  /** @type {ReturnType<typeof controls>} */
  let fields = [];
  /** @type {string | undefined} */
  let built;

  /** @param {string} measured What the service makes of its size. */
  function draw(measured) {
    const { piece, layout } = editing;
    const subject = `${layout.key} ${piece?.id} ${layout.width} ${layout.depth}`;
    if (subject !== built) {
      built = subject;
      fields = piece ? controls(editing, piece) : [];
      const copy = () => editing.piece && editing.add({ ...editing.piece, name: null });
      const header = h(
        "header",
        {},
        name,
        tool("copy", copy),
        tool("remove", () => editing.remove()),
      );
      const numbers = h(
        "div.measures",
        {},
        fields.map((control) => control.element),
      );
      fill(element, piece ? [header, numbers, size] : h("p.hint", {}, t("editor.help")));
    }
    if (!piece) return;
    if ((name.value.trim() || null) !== piece.name) name.value = piece.name ?? "";
    name.placeholder = nameOf({ ...piece, name: null });
    size.textContent = measured;
    for (const { show } of fields) show(piece);
  }
  return { element, draw };
}
