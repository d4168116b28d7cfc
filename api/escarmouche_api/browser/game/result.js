import { reviewButton } from "../analysis/review.js";
import { badge, EMBLEMS } from "../board/emblems.js";
import { h } from "../page/dom.js";
import { count, list, say, t } from "../words/words.js";

/**
 * @param {import("./game.js").Game} game
 * @param {NonNullable<Wire.View["result"]>} result
 */
function verdict(game, { winners }) {
  const names = list(winners.map((seat) => game.player(seat)));
  if (winners.length !== 1) return winners.length ? t("result.draw", { names }) : t("result.nobody");
  return winners[0] === game.view.seat && !game.shared ? t("result.yours") : t("result.won", { name: names });
}

/**
 * Who won, and the briefings that were secret until now.
 * @param {import("./game.js").Game} game
 * @param {NonNullable<Wire.View["result"]>} result
 * @param {AbortSignal} signal Aborts when the result is no longer on show.
 */
export function resultOf(game, result, signal) {
  const { view, pack, moment } = game;
  const verdicts = moment.events.flatMap((event) =>
    event.type === "briefings_revealed" ? event.verdicts : [],
  );
  const rows = result.scores.map((score, seat) => {
    const briefing = pack.briefings[view.briefings[seat] ?? ""];
    const judged = verdicts.find((other) => other.seat === seat);
    const outcome =
      judged && (judged.achieved ? t("result.achieved", { points: judged.points }) : t("result.failed"));
    return h(
      "li",
      {},
      badge(seat, result.winners.includes(seat) ? EMBLEMS.crown : undefined),
      h(
        "div",
        {},
        h("strong", {}, game.player(seat)),
        briefing && h("span", {}, say(briefing.name), outcome && ` · ${outcome}`),
        briefing?.text && h("small", {}, say(briefing.text)),
      ),
      h("b", {}, count("points", score)),
    );
  });
  return h(
    "div.result",
    {},
    h("h2", {}, verdict(game, result)),
    h("p.hint", {}, t(`result.${result.reason ?? result.ending}`)),
    !game.lesson && reviewButton(game, signal),
    h("ul", {}, rows),
    h("a.button.primary", { href: "#/" }, t("result.again")),
  );
}
