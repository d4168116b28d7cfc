// Who plays, how they stand, and whose decision it is.

import { projected } from "../analysis/standings.js";
import { badge } from "../board/emblems.js";
import { h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { serviceTime } from "../service/http.js";
import { count, say, t } from "../words/words.js";

/**
 * @param {import("../game/game.js").Game} game
 * @param {AbortSignal} signal
 */
export function scoreboard(game, signal) {
  const element = h("ul.scoreboard", { "aria-label": t("score") });

  /** @param {Wire.Side} side */
  function row({ seat, score, reserve, resigned }) {
    const { view } = game;
    const player = view.players.find((other) => other.seat === seat);
    const band = player?.band ? game.pack.bands[player.band] : undefined;
    const fighters = [...Object.values(view.fighters).filter((fighter) => fighter.seat === seat), ...reserve];
    const standing = fighters.filter((fighter) => fighter.health > 0).length;
    const decision = view.pending.findLast((pending) => pending.seat === seat);
    const role = resigned ? t("resigned") : seat === view.seat ? t("you") : player?.bot ? t("bot") : null;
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
        game.live && !view.imported && clock(decision),
      ),
    );
  }

  const draw = () => refresh(element, game.view.sides.map(row));
  const ticking = setInterval(() => game.view.pending.some((decision) => decision.deadline) && draw(), 500);
  signal.addEventListener("abort", () => clearInterval(ticking));
  return { element, draw };
}

/** @param {Wire.Decision | undefined} decision */
function clock(decision) {
  if (!decision?.deadline) return null;
  const left = Math.max(0, Math.ceil((Date.parse(decision.deadline) - serviceTime()) / 1000));
  const [hours, minutes, seconds] = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  const padded = (/** @type {number} */ value) => String(value).padStart(2, "0");
  const time = hours ? `${hours} h ${padded(minutes)}` : `${minutes}:${padded(seconds)}`;
  return h("span.clock", { role: "timer", class: left <= 10 ? "urgent" : null }, icon("clock"), time);
}
