// Why an order cannot be given. A dialog says it, so that the order being prepared stays as it is.

import { h } from "../page/dom.js";
import { reasons } from "../service/explanations.js";
import { t, unbroken } from "../words/words.js";
import { explain, passages, rulebook } from "./rules.js";

/**
 * @param {import("../play/turn.js").Turn} turn
 * @param {string} verb An order's type, and for a spell its id too.
 * @param {string} label
 */
export function whyNot({ game, decision, signal }, verb, label) {
  const box = explain(t("unavailable.title", { order: label }), async () => {
    const [{ unavailable }, rules] = await Promise.all([
      reasons(game.routesOf(decision.seat), decision.id),
      rulebook(),
    ]);
    // The nearest objective comes first.
    const reason = unavailable.find(({ type, spell }) => verb === (spell ? `${type} ${spell}` : type));
    if (!reason) return [h("p", {}, t("unavailable.unlisted"))];
    return [h("p.objection", {}, unbroken(reason.detail)), ...passages(rules, reason.rule)];
  });
  signal.addEventListener("abort", () => box.close());
}
