// Who plays, how they stand, and whose decision it is.

import { projected } from "../analysis/standings.js";
import { badge } from "../board/emblems.js";
import { lagOf } from "../game/delay.js";
import { clocksOf } from "../hosting/clocks.js";
import { h, refresh } from "../page/dom.js";
import { count, say, t } from "../words/words.js";

/**
 * @param {import("../game/game.js").Game} game
 * @param {AbortSignal} signal
 */
export function scoreboard(game, signal) {
  const element = h("ul.scoreboard", { "aria-label": t("score") });

  /** @param {Wire.Side} side */
  function row({ seat, score, reserve, resigned, forfeited }) {
    const { view } = game;
    const player = view.players.find((other) => other.seat === seat);
    const band = player?.band ? game.pack.bands[player.band] : undefined;
    const fighters = [...Object.values(view.fighters).filter((fighter) => fighter.seat === seat), ...reserve];
    const standing = fighters.filter((fighter) => fighter.health > 0).length;
    const decision = view.pending.findLast((pending) => pending.seat === seat);
    const left = resigned && t(forfeited ? "forfeited" : "resigned");
    const role = left || (seat === view.seat ? t("you") : player?.bot ? t("bot") : null);
    const state = (/** @type {Wire.Fighter} */ fighter) =>
      !fighter.health ? "slain" : fighter.activated ? "spent" : null;
    return h(
      "li",
      { "data-seat": seat, class: decision ? "deciding" : null },
      badge(seat),
      h(
        "div.who",
        {},
        h(
          "strong",
          {},
          h("bdi", {}, player ? game.player(seat) : t("seat.empty")),
          " ",
          role && h("small", { class: player?.bot ? "bot" : null }, role),
        ),
        band && h("span.band", {}, say(band.name)),
        h(
          "span.ranks",
          { role: "img", "aria-label": count("standing", standing), title: count("standing", standing) },
          fighters.map((fighter) => h("i", { class: state(fighter) })),
        ),
      ),
      h("div.projection", {}, h("b.points", { title: t("score") }, score), projected(game, seat)),
      h(
        "p.deed",
        {},
        decision && h("span", {}, t(`deciding.${decision.kind}`)),
        game.live && !view.imported && clocksOf(view, seat, lagOf(game)),
      ),
    );
  }

  const draw = () => refresh(element, game.view.sides.map(row));
  const ticking = setInterval(() => game.view.pending.some((decision) => decision.deadline) && draw(), 500);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return { element, draw };
}
