// The seats of a table that waits for players: who has come, who is expected, and what may be done about it.

import { badge } from "../board/emblems.js";
import { fill, h } from "../page/dom.js";
import { gameLink } from "../page/links.js";
import { linkField } from "../seats/sharing.js";
import { keep, keysOf, stand } from "../service/keyring.js";
import { t } from "../words/words.js";
import { goHome, hostRoutes, ruling } from "./controls.js";

/** @typedef {import("../game/game.js").Game} Game */

/** @param {Wire.View} view The seats that the game's own invitation can take. */
export const openSeats = ({ sides, players, settings }) =>
  sides.flatMap(({ seat }) =>
    settings.reserved[seat] || players.some((p) => p.seat === seat) ? [] : [seat],
  );

/**
 * Each command names the moment on show, so that none reaches whoever has sat down since.
 * @param {Game} game
 * @param {AbortSignal} screen
 * @param {() => void} reopen
 */
export function roster(game, screen, reopen) {
  const { routes } = game;
  const host = hostRoutes(game);
  const element = h("div.stack.seat-list", { tabindex: -1 });
  let [shown, current] = [0, new AbortController()];

  async function leave() {
    await routes.play({ type: "leave" }, { expected_seq: shown });
    keep(routes.id, { seats: keysOf(routes.id).seats.filter((token) => token !== routes.token) });
    stand(routes.id, "invited");
    if (host || keysOf(routes.id).seats.length) reopen();
    else goHome(routes.id, screen);
  }

  /** @param {Wire.Side} side */
  function row({ seat, resigned }) {
    const { view, seq } = game.latest;
    const player = view.players.find((other) => other.seat === seat);
    const reserved = view.settings.reserved[seat];
    const name = player ? game.player(seat) : (reserved?.name ?? t("seat", { seat: seat + 1 }));
    const state = resigned
      ? "forfeited"
      : player
        ? "roster.seated"
        : reserved
          ? "roster.reserved"
          : "roster.open";
    const invite = !player && reserved && host && keysOf(routes.id).invites?.[seat];
    /**
     * @param {Parameters<typeof ruling>[0]} deed
     * @param {"free_seat" | "forfeit"} type
     */
    const rule = (deed, type) =>
      host && ruling(deed, name, () => host.play({ type, seat }, { expected_seq: seq }), current.signal);
    const deeds =
      seat === view.seat
        ? [ruling("leave", "", leave, current.signal)]
        : player
          ? [rule("free", "free_seat")]
          : [reserved && rule("unreserve", "free_seat"), rule("forfeit", "forfeit")];
    return h(
      "li",
      {},
      h("p", {}, badge(seat), h("strong", {}, h("bdi", {}, name)), h("span.hint", {}, t(state))),
      invite && linkField(t("roster.invite", { name }), gameLink(routes.id, { invite, place: seat + 1 })),
      !resigned && h("div.row", {}, deeds),
    );
  }

  function draw() {
    const { view, seq } = game.latest;
    if (seq === shown) return;
    shown = seq;
    current.abort();
    current = new AbortController();
    if (view.status === "lobby") fill(element, h("ul", { "aria-label": t("roster") }, view.sides.map(row)));
  }
  game.on("change", draw, screen);
  draw();
  return element;
}
