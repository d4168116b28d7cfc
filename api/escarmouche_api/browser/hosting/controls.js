// The host's part of the game's menu.

import { confirmWhile, lastSeq } from "../game/questions.js";
import { attempt, confirmFirst, confirmOnTouch } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { gameLink } from "../page/links.js";
import { commandButton } from "../page/presses.js";
import { showLink } from "../seats/sharing.js";
import { dropVisit } from "../seats/visits.js";
import { keysOf } from "../service/keyring.js";
import { GameRoutes } from "../service/routes.js";
import { t } from "../words/words.js";

/** @typedef {import("../game/game.js").Game} Game */

/** @param {Game} game */
export function hostRoutes({ routes: { id } }) {
  const { host } = keysOf(id);
  return host ? new GameRoutes(id, host) : null;
}

/** @param {Game} game The service has the last word; this only spares the host a button that it would refuse. */
export function mayDelete({ latest: { view }, moments }) {
  const absent = moments.flatMap(({ events }) =>
    events.filter((e) => e.type === "player_joined" && e.absent),
  );
  const people = view.players.filter(({ bot }) => !bot).length - absent.length;
  return view.sandbox || view.imported || view.status === "lobby" || people < 2;
}

/**
 * @param {Game} game
 * @param {GameRoutes} host
 * @param {() => void} [done]
 */
export function pauseButton(game, host, done) {
  const type = game.latest.view.paused ? "resume" : "pause";
  const send = attempt(() => game.send({ type }, undefined, host).then(done));
  return commandButton(
    { "data-key": type },
    confirmOnTouch(t(`host.${type}`), t(`host.${type}.help`), send),
    icon(type === "pause" ? "pause" : "play"),
    t(`host.${type}`),
  );
}

/**
 * A button for what cannot be taken back, which always asks first.
 * @param {"adjudicate" | "forfeit" | "delete" | "free" | "unreserve" | "leave"} deed
 * @param {string} name Whom it concerns.
 * @param {() => Promise<unknown>} send
 * @param {AbortSignal} signal Aborts when the question no longer stands.
 * @param {(...question: Parameters<typeof confirmFirst>) => unknown} [confirm]
 */
export function ruling(deed, name, send, signal, confirm = confirmFirst) {
  const label = t(`host.${deed}`);
  const title = name ? `${label} · ${name}` : label;
  const ask = () => confirm(title, t(`host.${deed}.help`, { name }), attempt(send), { loss: label, signal });
  return h("button", { click: ask, "aria-label": title, "data-key": `${deed} ${name}` }, label);
}

/**
 * @param {Game} game
 * @param {GameRoutes} host
 * @param {object} menu
 * @param {AbortSignal} menu.screen Aborts when the game's screen is left.
 * @param {AbortSignal} menu.open Aborts when the menu closes.
 * @param {() => void} menu.close
 */
export function hostControls(game, host, { screen, open, close }) {
  const { players, sides, seat, settings, status, imported } = game.latest.view;
  const going = status !== "finished" && !imported;
  const begun = going && status !== "lobby";
  const watch = settings.visibility === "private" ? keysOf(host.id).spectator : null;
  const move = () =>
    showLink(t("link.host"), gameLink(host.id, { host: host.token, watch }), t("link.host.help"));
  const adjudicate = () => game.send({ type: "adjudicate" }, undefined, host).then(close);
  const scores = () => game.latest.standings?.sides.map((side) => side.projected).join();
  const remove = () => host.remove().then(() => goHome(host.id, screen));
  const people = players.filter((player) => !player.bot && !sides[player.seat]?.resigned);
  return [
    h("h3", {}, t("host")),
    going &&
      h(
        "div.row",
        {},
        pauseButton(game, host, close),
        begun && ruling("adjudicate", "", adjudicate, open, confirmWhile.bind(null, game, scores)),
      ),
    ...(going && !game.shared ? people.flatMap(({ seat }) => seatRow(game, host, seat, open, close)) : []),
    going && seat === null && !game.shared && h("button", { click: move }, icon("link"), t("link.host")),
    mayDelete(game) && ruling("delete", "", remove, open),
  ];
}

/**
 * Go back to the lobby, and keep nothing of a game.
 * @param {string} id
 * @param {AbortSignal} screen The screen notes the visit as it closes, so it is dropped after that.
 */
export function goHome(id, screen) {
  screen.addEventListener("abort", () => dropVisit(id));
  location.hash = "#/";
}

/**
 * The host's controls over one seat. They stay bound to the decision that was open when the menu was.
 * @param {Game} game
 * @param {GameRoutes} host
 * @param {number} seat
 * @param {AbortSignal} open
 * @param {() => void} close
 */
function seatRow(game, host, seat, open, close) {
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
  const settle = (command) => () => game.send(command, decision, host).then(close);
  async function reissue() {
    const { token } = await game.send({ type: "reissue_token", seat }, undefined, host);
    close();
    showLink(t("host.reissue"), gameLink(host.id, { seat: token }), t("host.reissued", { name }));
  }

  const deed = decision ? t(`deciding.${decision.kind}`) : "";
  const doing = h("span.hint", { role: "status" }, deed);
  const bound = [
    !!(decision && view.settings.clock) &&
      control(t("host.time"), `${name} ${deed}.`, settle({ type: "add_time", seat, seconds: 60 })),
    !!decision &&
      control(
        t("host.default"),
        t("host.default.help", { name, deed }),
        settle({ type: "force_default", seat }),
      ),
  ].filter((button) => !!button);
  const forfeit = () => game.send({ type: "forfeit", seat }, undefined, host).then(close);
  // A player who is about to be forfeited for absence may come back while the host is asked.
  const lastAnswer = () => lastSeq(game, "decision_answered", seat);
  const others = [
    view.settings.refereed && control(t("host.reissue"), t("host.reissue.help", { name }), reissue),
    view.status !== "lobby" &&
      ruling("forfeit", name, forfeit, open, confirmWhile.bind(null, game, lastAnswer)),
  ].filter((button) => seat !== view.seat && !!button);
  const lastJoin = () => lastSeq(game, "player_joined", seat);
  const joined = lastJoin();

  function expire() {
    // The row bears the name of someone who has left, and would act on whoever has the seat.
    if (lastJoin() !== joined) return close();
    if (!decision || awaited()?.id === decision.id) return;
    doing.textContent = t("host.decided");
    for (const button of bound) button.disabled = true;
  }
  game.on("change", expire, open);
  const who = h("p", {}, h("strong", {}, name), " ", doing);
  return bound.length || others.length ? [h("div.stack", {}, who, h("div.row", {}, bound, others))] : [];
}
