// The choice of a table, among a new game's options.

import { h } from "../page/dom.js";
import { field, select } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { t } from "../words/words.js";
import { chooseLayout, chosenKey, fieldsOf, layoutName, storedLayout, storedLayouts } from "./layouts.js";

/** @param {"referee" | ""} origin The page that the editor leads back to. */
export function layoutChoice(origin) {
  const own = storedLayouts().map((layout) => /** @type {const} */ ([layout.key, layoutName(layout)]));
  const list = select([["", t("layout.generated")], ...own], chosenKey(), chooseLayout);
  const editor = h("a.button", { href: `#/editor${origin && `?for=${origin}`}` }, icon("ruler"), t("editor"));

  /** @returns {Wire.NewGame} */
  function fields() {
    if (!list.value) return {};
    const layout = storedLayout(list.value);
    if (!layout) throw new Error(t("layout.gone"));
    return fieldsOf(layout);
  }
  return {
    element: h("div.link.layout-choice", {}, field(t("layout"), list), editor),
    fields,
    chosen: !!list.value,
  };
}
