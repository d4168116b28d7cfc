// The tables that this browser keeps, and the one that its next game will be played on.

import { forget, namesFrom, recall, remember } from "../page/memory.js";
import { randomKey } from "../service/http.js";
import { t } from "../words/words.js";
import { outlined } from "./pieces.js";

/**
 * @typedef {object} Layout
 * @property {string} key
 * @property {string} name
 * @property {number} width
 * @property {number} depth
 * @property {import("./pieces.js").Placed[]} pieces
 */

/** @param {string} key */
export const storedLayout = (key) => recall(`layout.${key}`, /** @type {Layout | null} */ (null));

/** @param {Layout} layout */
export const storeLayout = (layout) => remember(`layout.${layout.key}`, layout);

/** @param {string} key */
export const deleteLayout = (key) => forget(`layout.${key}`);

export const storedLayouts = () =>
  namesFrom("layout.")
    .flatMap((key) => storedLayout(key) ?? [])
    .sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));

/**
 * @param {Wire.Pack} pack
 * @returns {Layout}
 */
export function blankLayout({ numbers }) {
  const taken = storedLayouts().map(({ name }) => name);
  let serial = 1;
  while (taken.includes(t("layout.numbered", { serial }))) serial++;
  const name = t("layout.numbered", { serial });
  return { key: randomKey(), name, width: numbers.table_width, depth: numbers.table_depth, pieces: [] };
}

/** @param {Layout} layout */
export const layoutName = ({ name }) => name.trim() || t("layout.nameless");

/** @param {Layout} layout In the fields of a new game, which are also those of its file. */
export const fieldsOf = ({ width, depth, pieces }) => ({ width, depth, terrain: pieces.map(outlined) });

export const chosenKey = () => recall("layout", "", "sessionStorage");

/** @param {string} key Empty for a generated table. */
export const chooseLayout = (key) => remember("layout", key, "sessionStorage");
