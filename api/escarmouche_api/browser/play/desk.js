// The panel that says what the game waits for and, when that is the viewer, takes the answer.

import { alertOffer } from "../alerts/alerts.js";
import { badge } from "../board/emblems.js";
import { confirmWhile, lastSeq } from "../game/questions.js";
import { resultOf } from "../game/result.js";
import { hostRoutes, pauseButton } from "../hosting/controls.js";
import { attempt } from "../page/dialogs.js";
import { fill, h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { byTouch, commandButton } from "../page/presses.js";
import { correctButton } from "../referee/correcting.js";
import { holder } from "../referee/curtain.js";
import { interruption } from "../referee/interruptions.js";
import { delegated } from "../seats/delegating.js";
import { seating, seatNote } from "../seats/seating.js";
import { playOn } from "../seats/sharing.js";
import { t } from "../words/words.js";
import { activate, briefing, flee, patrol, react } from "./choices.js";
import { orders } from "./orders.js";
import { deployment, placement } from "./setup.js";
import { Turn } from "./turn.js";
import { vote } from "./vote.js";

/** @typedef {import("../game/game.js").Game} Game */

/**
 * @param {Turn} turn
 * @param {Wire.Decision} decision
 */
function controls(turn, decision) {
  switch (decision.kind) {
    case "briefing":
      return briefing(turn);
    case "objective":
    case "sentinel":
      return placement(turn, decision);
    case "deployment":
      return deployment(turn, decision);
    case "activate":
      return activate(turn, decision);
    case "order":
      return orders(turn, decision);
    case "react":
      return react(turn, decision);
    case "flee":
      return flee(turn, decision);
    case "move_sentinel":
      return patrol(turn, decision);
    case "vote":
      return vote(turn, decision);
  }
}

/**
 * @param {Game} game
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal
 * @param {() => void} reopen
 * @param {() => import("../page/dom.js").Child} hint The button that asks for hints, where there are some.
 */
export function desk(game, board, signal, reopen, hint) {
  const notes = h("div.notes", { role: "status" });
  // The focus waits here between decisions, so that the keyboard does not start over.
  const body = h("div.decision", { tabindex: -1 });
  const footer = h("footer", { tabindex: -1 });
  const element = h("section.panel.desk", { "aria-label": t("desk") }, notes, body, footer);
  let showing = "";
  let { fighters } = game.view;
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());

  /** @param {Wire.Decision} decision */
  async function ask(decision) {
    const { signal: open } = current;
    const question = h("h2", {}, t(`ask.${decision.kind}`));
    fill(body, question);
    try {
      const turn = await Turn.begin(game, board, decision, open);
      if (!turn || open.aborted) return;
      fill(body, controls(turn, decision));
      body.dataset.kind = decision.kind;
    } catch (error) {
      if (open.aborted) return;
      const objection = h("p.objection", { role: "alert" }, /** @type {Error} */ (error).message);
      fill(body, h("div.stack", {}, question, objection, h("button", { click: startOver }, t("retry"))));
      game.on("reconnect", startOver, open);
    }
  }

  function startOver() {
    showing = "";
    draw();
  }

  function draw() {
    const { view, live, moment } = game;
    const decision = live ? game.asked : undefined;
    const lobby = live && !view.imported && view.status === "lobby";
    // A vote quotes the chronicle, whose translation arrives after the page's own.
    const quoting = decision?.kind === "vote" && moment.language;
    const instead = live ? interruption(game) : undefined;
    const subject = instead
      ? `${instead.kind} ${instead.step}`
      : decision
        ? `decision ${decision.id} ${quoting}`
        : lobby
          ? "lobby"
          : `${live} ${moment.seq}`;
    // Figures can change under an open decision, as when a third player resigns, and its options with them.
    if (subject !== showing || view.fighters !== fighters) {
      showing = subject;
      ({ fighters } = view);
      current.abort();
      current = new AbortController();
      board.use(null);
      delete body.dataset.kind;
      element.classList.toggle("yours", !!(instead ?? decision));
      element.classList.toggle("idle", !instead && !decision && !lobby && !view.result);
      element.dataset.seat = String(view.seat ?? "");
      if (instead) {
        fill(body, instead.controls(board, current.signal));
        body.dataset.kind = instead.kind;
      } else if (decision) ask(decision);
      else if (lobby) fill(body, seating(game, signal, reopen));
      else fill(body, view.result ? resultOf(game, view.result, current.signal) : waiting(game));
    }
    refresh(notes, holder(game), seatNote(game));
    refresh(
      footer,
      instead ? [] : live ? [...liveAsides(game), !view.paused && correctButton(game)] : replayAsides(game),
      !instead && hint(),
    );
  }
  return { element, draw };
}

/** @param {Game} game */
function waiting(game) {
  const { view, live } = game;
  if (live && view.imported) return h("p.waiting", {}, t("imported.unfinished"));
  if (view.paused) {
    const host = live && hostRoutes(game);
    return h(
      "div.stack",
      {},
      h("p.waiting", {}, icon("pause"), t("paused")),
      host && pauseButton(game, host),
    );
  }
  const rows = view.pending.map((decision) => {
    const name = game.player(decision.seat);
    const words = delegated(view, decision)
      ? t("post.answering", { name })
      : [h("strong", {}, name), ` ${t(`deciding.${decision.kind}`)}`];
    return h("p.waiting", {}, badge(decision.seat), h("span", {}, words));
  });
  const said = rows.length ? rows : h("p.waiting", {}, t(`status.${view.status}`));
  return h("div.stack", {}, said, live && alertOffer(view));
}

/** @param {Wire.View} view */
const mayUndo = (view) =>
  view.seat !== null &&
  !view.imported &&
  view.settings.undo !== "off" &&
  view.status !== "lobby" &&
  !view.paused;

/** @param {Wire.Event} event No undo goes back past one. */
const isRuling = (event) =>
  event.type === "game_adjudicated" || (event.type === "player_resigned" && event.cause === "host");

/**
 * A command that can be sent whoever's decision it is.
 * @param {Game} game
 * @param {"undo" | "undo.here" | "withdraw"} name
 * @param {number} about The seq of what it acts on: when that changes, it is another button.
 * @param {() => Promise<unknown>} send
 */
function aside(game, name, about, send, label = t(name), help = t(`${name}.help`)) {
  const go = attempt(send);
  // A move from another device would become the one that is taken back.
  const { seat } = game.latest.view;
  const lastMove = () => lastSeq(game, "decision_answered", seat);
  return commandButton(
    { class: name === "undo.here" ? null : "quiet", "data-key": name, "data-about": about, title: label },
    (event) => (byTouch() ? confirmWhile(game, lastMove, label, help, go) : go(event)),
    icon(name === "withdraw" ? "close" : "undo"),
    h("span", {}, label),
  );
}

/** @param {Game} game */
function liveAsides(game) {
  const { view } = game;
  const own = view.pending.find((decision) => decision.kind === "vote" && decision.by === view.seat);
  if (own && !view.imported)
    return [aside(game, "withdraw", own.id, () => game.send({ type: "withdraw" }, own))];
  if (game.shared) {
    const last = mayUndo(view) && game.asked?.kind !== "vote" && game.shared.lastMove(game);
    if (!last) return [];
    const undo = () => game.send({ type: "undo" }, undefined, game.routesOf(last.seat));
    return [
      aside(
        game,
        "undo",
        last.seq,
        undo,
        t("shared.undo"),
        t("shared.undo.help", { name: game.player(last.seat) }),
      ),
    ];
  }
  const played = game.lastEvent(
    (event) => isRuling(event) || (event.type === "decision_answered" && event.seat === view.seat),
  );
  if (!mayUndo(view) || !played || isRuling(played) || view.undo) return [];
  return [aside(game, "undo", played.seq, () => game.send({ type: "undo" }))];
}

/** @param {Game} game */
function replayAsides(game) {
  const { view, moment, asked } = game;
  const head = game.latest.view;
  const point = game.timeline?.points.find(({ seq }) => seq === moment.seq);
  const rejoin = () => game.rejoin();
  const undo = () => game.send({ type: "undo", to_seq: moment.seq }).then(rejoin);
  return [
    h(
      "button",
      { class: asked ? "primary" : null, "data-key": "rejoin", click: rejoin },
      icon("last"),
      t(asked ? "turn.yours" : head.result || head.imported ? "replay.end" : "replay.live"),
    ),
    !view.result &&
      view.status !== "lobby" &&
      h("button", { "data-key": "fork", click: () => playOn(game) }, icon("fork"), t("fork")),
    mayUndo(view) && (point?.returnable || !game.charted) && aside(game, "undo.here", moment.seq, undo),
  ];
}
