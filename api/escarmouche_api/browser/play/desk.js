// The panel that says what the game waits for and, when that is the viewer, takes the answer.

import { badge } from "../board/emblems.js";
import { playerName } from "../game/figures.js";
import { resultOf } from "../game/result.js";
import { seating } from "../game/seating.js";
import { playOn } from "../game/sharing.js";
import { attempt, complain } from "../page/dialogs.js";
import { fill, h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { t } from "../words/words.js";
import { activate, flee, patrol, react, vote } from "./choices.js";
import { orders } from "./orders.js";
import { briefing, deployment, placement } from "./setup.js";
import { Turn } from "./turn.js";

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
 * @param {import("../game/game.js").Game} game
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal
 * @param {() => void} reopen
 */
export function desk(game, board, signal, reopen) {
  const body = h("div.decision", { tabindex: -1 });
  const footer = h("footer");
  const element = h("section.panel.desk", { "aria-label": t("desk") }, body, footer);
  let showing = "";
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());

  /** @param {import("../page/dom.js").Child[]} content */
  function put(...content) {
    // The focus waits on the panel between decisions, so that the keyboard does not start over.
    const focused = body.contains(document.activeElement);
    fill(body, content);
    if (focused) body.focus({ preventScroll: true });
  }

  /** @param {Wire.Decision} decision */
  async function ask(decision) {
    const { signal: open } = current;
    put(h("h2", {}, t(`ask.${decision.kind}`)));
    try {
      const options = await game.routes.options(decision.kind === "vote" ? decision.id : null, open);
      if (open.aborted || options.decision?.id !== decision.id) return;
      put(controls(new Turn(game, board, decision, options, open), decision));
      body.dataset.kind = decision.kind;
      // On a phone, this makes room for the table and the controls at once.
      board.element.scrollIntoView({ block: decision.kind === "order" ? "start" : "nearest" });
    } catch (error) {
      if (open.aborted) return;
      complain(error);
      put(h("button", { click: () => ask(decision) }, t("retry")));
    }
  }

  function draw() {
    const { view, live, moment } = game;
    const playable = live && !view.imported;
    const decision = playable ? view.pending.findLast((pending) => pending.seat === view.seat) : undefined;
    const lobby = playable && view.status === "lobby";
    const subject = decision ? `decision ${decision.id}` : lobby ? "lobby" : `${live} ${moment.seq}`;
    if (subject !== showing) {
      showing = subject;
      current.abort();
      current = new AbortController();
      board.use(null);
      delete body.dataset.kind;
      element.classList.toggle("yours", !!decision);
      element.dataset.seat = String(view.seat ?? "");
      if (decision) ask(decision);
      else put(lobby ? seating(game, reopen) : view.result ? resultOf(game, view.result) : waiting(view));
    }
    refresh(footer, asides(game));
  }
  return { element, draw };
}

/** @param {Wire.View} view */
function waiting(view) {
  const rows = view.pending.map(({ seat, kind }) =>
    h(
      "p.waiting",
      {},
      badge(seat),
      h("span", {}, h("strong", {}, playerName(view, seat)), ` ${t(`deciding.${kind}`)}`),
    ),
  );
  return h("div.stack", {}, rows.length ? rows : h("p.waiting", {}, t(`status.${view.status}`)));
}

/**
 * What can be done whoever's decision it is.
 * @param {import("../game/game.js").Game} game
 */
function asides(game) {
  const { view, live, routes } = game;
  const head = game.latest.view;
  const mayUndo =
    view.seat !== null && !view.imported && view.settings.undo !== "off" && view.status !== "lobby";
  if (!live) {
    const returnable =
      game.timeline?.points.find((point) => point.seq === game.moment.seq)?.returnable ?? true;
    const undo = attempt(async () => {
      await routes.play({ type: "undo", to_seq: game.moment.seq });
      game.go(game.moments.length);
    });
    const awaited = !head.imported && head.pending.some((decision) => decision.seat === head.seat);
    return [
      h(
        "button",
        { class: awaited ? "primary" : null, click: () => game.go(game.moments.length) },
        icon("last"),
        t(awaited ? "turn.yours" : head.result || head.imported ? "replay.end" : "replay.live"),
      ),
      !view.result &&
        view.status !== "lobby" &&
        h("button", { click: () => playOn(game) }, icon("fork"), t("fork")),
      mayUndo && returnable && h("button", { click: undo }, icon("undo"), t("undo.here")),
    ];
  }
  if (view.pending.some((decision) => decision.kind === "vote" && decision.by === view.seat)) {
    return [
      h(
        "button.quiet",
        { click: attempt(() => routes.play({ type: "withdraw" })) },
        icon("close"),
        t("withdraw"),
      ),
    ];
  }
  const undo = attempt(() => routes.play({ type: "undo" }));
  const played = game.lastEvent((event) => event.type === "decision_answered" && event.seat === view.seat);
  return [mayUndo && played && !view.undo && h("button.quiet", { click: undo }, icon("undo"), t("undo"))];
}
