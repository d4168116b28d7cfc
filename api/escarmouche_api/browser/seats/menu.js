// What a player or the host may do at any time.

import { alertChoice } from "../alerts/alerts.js";
import { hostControls, hostRoutes, mayDelete } from "../hosting/controls.js";
import { attempt, confirmFirst, dialog } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { checkbox } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { gameLink } from "../page/links.js";
import { commandCheckbox } from "../page/presses.js";
import { rollByHand, rollsByHand } from "../referee/shared.js";
import { keysOf } from "../service/keyring.js";
import { t } from "../words/words.js";
import { amendStandingOrder, openDelegation } from "./delegating.js";
import { chooseAgain } from "./seating.js";
import { showLink } from "./sharing.js";

/** @typedef {import("../game/game.js").Game} Game */

function closeMenu() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** @param {Game} game */
export function hasMenu(game) {
  const { seats, host } = keysOf(game.routes.id);
  return game.latest.view.status === "finished" ? !!host && mayDelete(game) : seats.length > 0 || !!host;
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal Aborts when the screen is left.
 * @param {() => void} reopen
 */
export function openMenu(game, signal, reopen) {
  const { id } = game.routes;
  const { seat, result } = game.latest.view;
  const { seats } = keysOf(id);
  const host = hostRoutes(game);
  const closed = new AbortController();
  const open = AbortSignal.any([signal, closed.signal]);
  dialog(
    t("menu"),
    !result && (game.shared ? passingRound(game, game.shared) : seat !== null && playing(game, seat)),
    seats.length > (seat === null ? 0 : 1) &&
      h("button", { click: () => chooseAgain(id, reopen) }, icon("fighter"), t("seats.change")),
    host && !game.lesson && hostControls(game, host, { screen: signal, open, close: closeMenu }),
  ).addEventListener("close", () => closed.abort());
}

/**
 * @param {Game} game
 * @param {import("../referee/shared.js").SharedSeats} shared
 */
function passingRound(game, { routes, seats }) {
  const { id } = game.routes;
  const { host, spectator } = keysOf(id);
  const link = gameLink(id, {
    shared: [...routes.values()].flatMap(({ token }) => token ?? []),
    host,
    watch: spectator,
  });
  const move = () => showLink(t("shared.link"), link, t("shared.link.help"));
  return [
    ...seats.map((seat) =>
      h("details", {}, h("summary", {}, game.player(seat)), h("div.stack", {}, playing(game, seat))),
    ),
    game.view.settings.chance === "table" &&
      commandCheckbox(checkbox(t("referee.by_hand"), rollsByHand(id), (byHand) => rollByHand(id, byHand))),
    h("button", { click: move }, icon("link"), t("shared.link")),
  ];
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function playing(game, seat) {
  const own = game.routesOf(seat);
  const { id, token } = own;
  const { view } = game.latest;
  const keys = keysOf(id);
  const begun = view.status !== "lobby";
  // In a browser that two players share, the host is the one who sat down first.
  const hosts = !!keys.host && (keys.seats.length === 1 || seat === 0);
  const link = gameLink(id, {
    seat: token,
    invite: begun ? null : keys.invite,
    ...(hosts && { host: keys.host, watch: view.settings.visibility === "private" ? keys.spectator : null }),
  });
  const move = () => showLink(t("link.seat"), link, t(hosts ? "link.seat.host" : "link.seat.help"));
  const declining = view.players.find((player) => player.seat === seat)?.decline_reactions ?? false;
  const giveUp = attempt(() => game.send({ type: "resign" }, undefined, own).then(closeMenu));
  const resign = () =>
    confirmFirst(
      game.shared ? `${t("resign")} · ${game.player(seat)}` : t("resign"),
      t("resign.help"),
      giveUp,
      { loss: t("resign.confirm") },
    );
  return [
    !game.shared && alertChoice(),
    begun &&
      commandCheckbox(
        checkbox(t("react.never"), declining, (decline_reactions) =>
          amendStandingOrder(game, seat, { decline_reactions }).then(({ commit }) => commit ?? closeMenu()),
        ),
      ),
    begun &&
      !game.shared &&
      h("button", { click: () => openDelegation(game, seat, closeMenu) }, icon("letter"), t("post")),
    h("button", { click: move }, icon("link"), t("link.seat")),
    begun && !view.sides[seat]?.resigned && h("button", { click: resign }, icon("flag"), t("resign")),
  ];
}
