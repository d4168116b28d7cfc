// What leads to a rule. These are only markup: `rules.js` opens the rule of whatever has `data-rule`.

import { h } from "../page/dom.js";
import { t } from "../words/words.js";

/**
 * @param {string} rule
 * @param {import("../page/dom.js").Attributes} attributes
 * @param {import("../page/dom.js").Child[]} label
 */
export const ruleLink = (rule, attributes, ...label) =>
  h("button.rule", { "data-rule": rule, "aria-haspopup": "dialog", ...attributes }, label);

/**
 * The sentence of a refusal, and a way to its rule if it has one.
 * @param {{ detail?: string | null, rule?: string | null }} refused
 */
export const refusal = ({ detail, rule }) =>
  h("span", {}, detail, ...(rule ? [" ", ruleLink(rule, { "data-key": "rule" }, t("rule.see"))] : []));

/** @param {unknown} error Anything that was thrown. The service's errors carry a `problem`. */
export function refusalOf(error) {
  if (!(error instanceof Error)) return refusal({ detail: String(error) });
  const { problem } = /** @type {{ problem?: Partial<Wire.Problem> }} */ (error);
  return refusal({ detail: error.message, rule: problem?.rule ?? null });
}
