// The table editor.

import { terrain } from "../board/terrain.js";
import { confirmFirst, notify } from "../page/dialogs.js";
import { fill, h, s, sliding } from "../page/dom.js";
import { field, fileButton, select } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { route } from "../page/links.js";
import { recall } from "../page/memory.js";
import { numberField } from "../page/numbers.js";
import { t } from "../words/words.js";
import { canvas } from "./canvas.js";
import { Editing } from "./editing.js";
import { loadLayout, saveLayout } from "./files.js";
import { inspector } from "./inspector.js";
import {
  blankLayout,
  chooseLayout,
  chosenKey,
  deleteLayout,
  layoutName,
  storedLayout,
  storedLayouts,
  storeLayout,
} from "./layouts.js";
import { fromPalette, nameOf, outlined, PALETTE } from "./pieces.js";
import { printout } from "./printout.js";
import { verdict } from "./verdict.js";

/** The sides that a game's table may have, in centimetres. */
const SIDES = { min: 30, max: 300 };

/**
 * @param {Editing} editing
 * @param {() => void} added
 */
function palette(editing, added) {
  const buttons = /** @type {(keyof typeof PALETTE)[]} */ (Object.keys(PALETTE)).map((sort) => {
    const piece = fromPalette(sort);
    const half = piece.length / 2 + 2;
    const viewBox = `${-half} ${-half} ${2 * half} ${2 * half}`;
    const click = (/** @type {MouseEvent} */ { detail }) => {
      editing.add(piece);
      // After a key, the arrows go straight on to place the piece.
      if (!detail) added();
    };
    const picture = s("svg.scenery", { viewBox, "aria-hidden": true }, terrain([outlined(piece)]));
    return h("button", { click }, picture, t(`palette.${sort}`));
  });
  return sliding(h("div.palette", { role: "group", "aria-label": t("palette") }, buttons));
}

/**
 * The table as a whole: which one, its name and size, its pieces, and its files.
 * @param {Editing} editing
 * @param {Wire.NamedPack} named
 */
function shelf(editing, named) {
  const [tables, pieces] = [select([], "", choose), select([], "", (id) => editing.select(id))];
  const name = h("input", { maxlength: 60, input: () => editing.change({ name: name.value }, name) });
  const sides = /** @type {const} */ (["width", "depth"]).map((key) => ({
    key,
    ...numberField(t(`layout.${key}`), { key: `table ${key}`, ...SIDES }, (cm) =>
      editing.change({ [key]: cm }, key),
    ),
  }));

  /** @param {string} key */
  function choose(key) {
    editing.open(storedLayout(key) ?? blankLayout(named.pack));
  }

  /** @param {File} file It opens as a table of its own, so that it replaces nothing. */
  async function load(file) {
    const layout = await loadLayout(file, named);
    storeLayout(layout);
    editing.open(layout);
    notify(t("file.loaded", { file: file.name }));
  }

  function discard() {
    const { layout } = editing;
    const remove = () => {
      deleteLayout(layout.key);
      choose(storedLayouts()[0]?.key ?? "");
    };
    confirmFirst(t("layout.delete"), t("layout.delete.help", { name: layoutName(layout) }), remove, {
      loss: t("layout.delete"),
    });
  }

  const element = h(
    "section.panel.stack.shelf",
    { "aria-label": t("layout") },
    h(
      "div.fields",
      {},
      field(t("layout.name"), name),
      field(t("layout.pieces"), pieces),
      sides.map((side) => side.element),
    ),
    h(
      "div.row",
      {},
      h("button", { click: () => saveLayout(editing.layout) }, icon("download"), t("file.save")),
      fileButton(t("file.load"), ".json,.txt,application/json", load),
      h("button", { click: () => print() }, icon("print"), t("print")),
    ),
    h(
      "div.link",
      {},
      field(t("layout.kept"), tables),
      h(
        "button",
        { title: t("layout.delete"), "aria-label": t("layout.delete"), click: discard },
        icon("remove"),
      ),
    ),
  );

  /**
   * @param {HTMLSelectElement} list
   * @param {string[][]} choices
   * @param {string} chosen
   */
  function offer(list, choices, chosen) {
    const listed = [...list.options].map(({ value, textContent }) => [value, textContent]);
    if (JSON.stringify(listed) !== JSON.stringify(choices))
      fill(
        list,
        choices.map(([value, label]) => h("option", { value }, label)),
      );
    list.value = chosen;
  }

  let shelved = /** @type {import("./layouts.js").Layout[]} */ ([]);
  let shown = "";
  function draw() {
    const { layout, piece } = editing;
    if (shown !== layout.key) shelved = storedLayouts().filter(({ key }) => key !== layout.key);
    shown = layout.key;
    offer(
      tables,
      [...[layout, ...shelved].map((one) => [one.key, layoutName(one)]), ["", t("layout.new")]],
      shown,
    );
    offer(
      pieces,
      [["", t("correct.choose")], ...layout.pieces.map((one) => [one.id, nameOf(one)])],
      piece?.id ?? "",
    );
    if (name.value !== layout.name) name.value = layout.name;
    for (const { key, set } of sides) set(layout[key]);
  }
  return { element, draw };
}

/**
 * @param {Wire.NamedPack} named
 * @param {AbortSignal} signal Aborts when the screen is left.
 */
export function editorScreen(named, signal) {
  const first = storedLayout(recall("editing", "", "sessionStorage")) ?? storedLayout(chosenKey());
  const editing = new Editing(first ?? storedLayouts()[0] ?? blankLayout(named.pack), draw);
  const [table, details, whole] = [canvas(editing, signal), inspector(editing), shelf(editing, named)];
  const rule = verdict(editing, named.id, draw, signal);
  const paper = h("div.printout");
  const steps = /** @type {const} */ (["undo", "redo"]).map((way) => {
    const label = t(`editor.${way}`);
    return h("button.tool", { title: label, "aria-label": label, click: () => editing.step(way) }, icon(way));
  });
  const use = h("button.primary", { click: leave }, icon("check"), t("editor.use"));

  function leave() {
    chooseLayout(editing.layout.key);
    location.hash = route().query.get("for") === "referee" ? "#/referee" : "#/";
  }

  function draw() {
    table.draw();
    rule.draw();
    details.draw(rule.measured(editing.piece?.id));
    whole.draw();
    use.disabled = !rule.legal();
    for (const [index, button] of steps.entries())
      button.disabled = !(index ? editing.future : editing.past).length;
  }

  /** @param {KeyboardEvent} event A field has an undo of its own. */
  function shortcut(event) {
    if (!(event.ctrlKey || event.metaKey) || event.target instanceof HTMLInputElement) return;
    const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key.toLowerCase()];
    if (way !== "undo" && way !== "redo") return;
    event.preventDefault();
    editing.step(way);
  }

  /** @param {StorageEvent} event */
  function followOtherTab({ key }) {
    const layout = key?.endsWith(editing.layout.key) && storedLayout(editing.layout.key);
    if (layout) editing.open(layout);
  }

  addEventListener("keydown", shortcut, { signal });
  addEventListener("storage", followOtherTab, { signal });
  addEventListener("beforeprint", () => fill(paper, printout(editing.layout)), { signal });
  draw();
  const element = h(
    "div.editor",
    {},
    h("div.ruling", {}, rule.element),
    table.element,
    h(
      "div.bench",
      {},
      palette(editing, () => table.surface.focus()),
      details.element,
      whole.element,
    ),
    h("footer", {}, steps, use),
    paper,
  );
  return { element, bar: h("div.gamebar", {}, h("h1.editing", {}, t("editor"))) };
}
