// What a player or the host may do at any time.

import { alertChoice } from "../alerts/alerts.js";
import { attempt, confirmFirst, confirmOnTouch, dialog } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { checkbox } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { gameLink } from "../page/links.js";
import { commandButton } from "../page/presses.js";
import { keysOf } from "../service/keyring.js";
import { GameRoutes } from "../service/routes.js";
import { t } from "../words/words.js";
import { amendStandingOrder, openDelegation } from "./delegating.js";
import { chooseAgain } from "./seating.js";
import { linkField } from "./sharing.js";

/** @typedef {import("../game/game.js").Game} Game */

function closeMenu() {
  for (const open of document.querySelectorAll("dialog")) open.close();
}

/** @param {Game} game */
export function hasMenu({ routes, latest: { view } }) {
  const { seats, host } = keysOf(routes.id);
  return view.status !== "finished" && (seats.length > 0 || !!host);
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal Aborts when the screen is left.
 * @param {() => void} reopen
 */
export function openMenu(game, signal, reopen) {
  const { id } = game.routes;
  const { seat } = game.latest.view;
  const { host, seats } = keysOf(id);
  const closed = new AbortController();
  const open = AbortSignal.any([signal, closed.signal]);
  dialog(
    t("menu"),
    game.shared ? passingRound(game, game.shared) : seat !== null && playing(game, seat),
    seats.length > (seat === null ? 0 : 1) &&
      h("button", { click: () => chooseAgain(id, reopen) }, icon("fighter"), t("seats.change")),
    !!host && !game.shared && hosting(game, new GameRoutes(id, host), open),
  ).addEventListener("close", () => closed.abort());
}

/**
 * @param {string} title
 * @param {string} link
 * @param {string} warning
 */
const showLink = (title, link, warning) => dialog(title, h("p", {}, warning), linkField(title, link));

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
    alertChoice(),
    begun &&
      checkbox(t("react.never"), declining, (decline_reactions) =>
        amendStandingOrder(game, seat, { decline_reactions }).then(({ commit }) => commit ?? closeMenu()),
      ),
    begun &&
      !game.shared &&
      h("button", { click: () => openDelegation(game, seat, closeMenu) }, icon("letter"), t("post")),
    h("button", { click: move }, icon("link"), t("link.seat")),
    begun && !view.sides[seat]?.resigned && h("button", { click: resign }, icon("flag"), t("resign")),
  ];
}

/**
 * @param {Game} game
 * @param {GameRoutes} host
 * @param {AbortSignal} open Aborts when the menu closes.
 */
function hosting(game, host, open) {
  const { players, seat, settings } = game.latest.view;
  const watch = settings.visibility === "private" ? keysOf(host.id).spectator : null;
  const move = () =>
    showLink(t("link.host"), gameLink(host.id, { host: host.token, watch }), t("link.host.help"));
  const rows = players.flatMap((player) => (player.bot ? [] : hostRow(game, host, player.seat, open)));
  return [
    h("h3", {}, t("host")),
    ...(rows.length ? rows : [h("p.hint", {}, t("host.idle"))]),
    seat === null && h("button", { click: move }, icon("link"), t("link.host")),
  ];
}

/**
 * The host's controls over one seat. They stay bound to the decision that was open when the menu was.
 * @param {Game} game
 * @param {GameRoutes} host
 * @param {number} seat
 * @param {AbortSignal} open
 */
function hostRow(game, host, seat, open) {
  const { view } = game.latest;
  const name = game.player(seat);
  // While a vote is open, it is the voters who hold up the game.
  const awaited = () => {
    const { pending } = game.latest.view;
    const votes = pending.filter(({ kind }) => kind === "vote");
    return (votes.length ? votes : pending).find((decision) => decision.seat === seat);
  };
  const decision = awaited();

  /**
   * @param {string} label
   * @param {string} consequence
   * @param {() => Promise<unknown>} send
   */
  const control = (label, consequence, send) =>
    commandButton({}, confirmOnTouch(label, consequence, attempt(send)), label);
  /** @param {Wire.Command} command */
  const settle = (command) => () => game.send(command, decision, host).then(closeMenu);
  async function reissue() {
    const { token } = await game.send({ type: "reissue_token", seat }, undefined, host);
    closeMenu();
    showLink(t("host.reissue"), gameLink(host.id, { seat: token }), t("host.reissued", { name }));
  }

  const deed = decision ? t(`deciding.${decision.kind}`) : "";
  const doing = h("span.hint", { role: "status" }, deed);
  const bound = [
    !!decision?.deadline &&
      control(t("host.time"), `${name} ${deed}.`, settle({ type: "add_time", seat, seconds: 60 })),
    !!decision &&
      control(
        t("host.default"),
        t("host.default.help", { name, deed }),
        settle({ type: "force_default", seat }),
      ),
  ].filter((button) => !!button);
  const reissuing =
    view.settings.refereed &&
    seat !== view.seat &&
    control(t("host.reissue"), t("host.reissue.help", { name }), reissue);

  function expire() {
    if (!decision || awaited()?.id === decision.id) return;
    doing.textContent = t("host.decided");
    for (const button of bound) button.disabled = true;
  }
  game.on("change", expire, open);
  const who = h("p", {}, h("strong", {}, name), " ", doing);
  return bound.length || reissuing ? [h("div.stack", {}, who, h("div.row", {}, bound, reissuing))] : [];
}
