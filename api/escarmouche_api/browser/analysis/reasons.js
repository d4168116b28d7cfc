import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { t, unbroken } from "../words/words.js";

/** @typedef {Pick<Wire.Schemas["Reason"], "source" | "points" | "scored" | "sentence">} Reason */

/** @param {Wire.Schemas["ConditionProgress"]} condition */
function conditionOf({ met, sentence }) {
  const state = t(met ? "condition.met" : "condition.unmet");
  return h(
    "li",
    { class: met ? "met" : "unmet" },
    h("span", { role: "img", "aria-label": state, title: state }, icon(met ? "check" : "close")),
    h("span", {}, unbroken(sentence)),
  );
}

/**
 * Where a side's points come from, with its briefing condition by condition.
 * @param {readonly Reason[]} reasons
 * @param {Wire.Schemas["BriefingProgress"] | null} briefing
 * @param {string | null} [secret] Said in place of a briefing that the viewer may not see.
 */
export function reasonList(reasons, briefing, secret) {
  const rows = reasons.map(({ source, points, scored, sentence }) =>
    h(
      "li",
      { class: points ? null : "nothing" },
      icon(source === "briefing" ? "scroll" : scored ? "flag" : "clock"),
      h("span", {}, unbroken(sentence)),
      source === "briefing" && briefing && h("ul.conditions", {}, briefing.conditions.map(conditionOf)),
    ),
  );
  const hidden = secret && h("li.nothing", {}, icon("lock"), h("span", {}, secret));
  return h(
    "ul.reasons",
    {},
    rows,
    hidden || (!rows.length && h("li.nothing", {}, icon("flag"), t("reasons.none"))),
  );
}
