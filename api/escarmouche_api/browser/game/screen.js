// The page of one game: watching, replaying and playing are the same screen.

import { alertOnTurn } from "../alerts/alerts.js";
import { analysis } from "../analysis/analysis.js";
import { Board } from "../board/board.js";
import { zoomControls } from "../board/camera.js";
import { animate, settle } from "../board/motion.js";
import { reachOverlay } from "../explain/reach.js";
import { quoteRulesOf } from "../explain/rules.js";
import { coach } from "../learn/coach.js";
import { notify } from "../page/dialogs.js";
import { h, refresh } from "../page/dom.js";
import { gameHash } from "../page/links.js";
import { lastRoll } from "../panels/roll.js";
import { missionPanel, roundPanel } from "../panels/round.js";
import { scoreboard } from "../panels/scoreboard.js";
import { scrubber } from "../panels/scrubber.js";
import { sheet } from "../panels/sheet.js";
import { tabs } from "../panels/tabs.js";
import { desk } from "../play/desk.js";
import { noteVisit } from "../seats/visits.js";
import { t } from "../words/words.js";
import { herald } from "./herald.js";
import { toolbar } from "./toolbar.js";

/**
 * A part of the screen. `draw` is called whenever the game or the moment on show changes.
 * @typedef {{ element: HTMLElement, draw: () => void }} Part
 */

/** When more commands than this arrive at once, the table jumps to their outcome. */
const LONGEST_STORY = 3;

/**
 * @param {import("./game.js").Game} game
 * @param {AbortSignal} signal Aborts when the screen is left.
 * @param {() => void} reopen
 */
export function gameScreen(game, signal, reopen) {
  const inspector = sheet(game, (id) => reach.onSheet(id));
  const board = new Board((id) => game.name(id), inspector.draw);
  const reach = reachOverlay(game, board, inspector.draw, signal);
  const { lead, standings, graph, card, log, hints } = analysis(game, board, signal, (tab) =>
    switcher.open(tab),
  );
  const decisions = desk(game, board, signal, reopen, hints.button);
  const mission = missionPanel(game);
  const switcher = tabs(game, board, [
    { name: "desk", sign: "move", ...decisions },
    { name: "sheet", sign: "fighter", ...inspector },
    { name: "log", sign: "scroll", ...log },
    { name: "score", sign: "chart", ...standings },
    { name: "hints", sign: "compass", ...hints },
    { name: "mission", sign: "flag", ...mission },
  ]);
  const bar = toolbar(game, signal, reopen);

  /** In the order of drawing: the board comes first, since the desk marks it. @type {Omit<Part, "element">[]} */
  const parts = [reach, bar];
  /** @param {Part[]} placed */
  function place(...placed) {
    parts.push(...placed);
    return placed.map((part) => part.element);
  }
  const element = h(
    "div.game",
    {},
    h(
      "div.story",
      {},
      h("div.standing", {}, place(scoreboard(game, signal), lead, roundPanel(game))),
      place(hints, log),
    ),
    h(
      "div.stage",
      {},
      place(
        easel(game, board),
        lastRoll(game, () => switcher.open("log")),
        ...coach(game, board, signal),
        scrubber(game, signal, graph),
      ),
    ),
    h("div.doing", {}, place(decisions, card), h("div.reference", {}, place(inspector, standings, mission))),
    place(switcher),
  );

  let addressing = 0;

  function draw() {
    for (const part of parts) part.draw();
    document.title = `${game.asked ? `${t("turn.yours")} · ` : ""}${game.title} · Escarmouche`;

    // Browsers limit how often the address may change, and a drag of the slider would pass the limit.
    clearTimeout(addressing);
    const address = gameHash(game.routes.id, { at: game.live ? null : game.moment.seq });
    const from = location.hash;
    if (address === from) return;
    addressing = setTimeout(() => location.hash === from && history.replaceState(null, "", address), 200);
  }

  game.on("change", draw, signal);
  game.on("reconnect", () => notify(t("connection.back")), signal);
  alertOnTurn(game, signal);
  quoteRulesOf(game.view.settings.pack, signal);
  game.follow(signal, reopen);
  signal.addEventListener("abort", () => {
    clearTimeout(addressing);
    noteVisit(game);
  });
  noteVisit(game);
  draw();
  return { element, bar: bar.element };
}

/**
 * The table, with what floats over it.
 * @param {import("./game.js").Game} game
 * @param {Board} board
 */
function easel(game, board) {
  const news = herald(game);
  const notice = h("p.notice", { role: "status" });
  board.element.append(news.element, notice, zoomControls(board.camera));
  let shown = game.index;

  function draw() {
    const { index, moment, view, live } = game;
    const before = board.view;
    if (view !== before) {
      board.show(view);
      const passed = game.moments.slice(shown + 1, index + 1);
      const events = passed.length <= (live ? LONGEST_STORY : 1) ? passed.flatMap((step) => step.events) : [];
      if (before && events.length) animate(board, before, view, events);
      else settle(board);
      news.announce(events);
      shown = index;
    }
    const undone = game.undone.has(moment.seq);
    board.element.classList.toggle("undone", undone);
    refresh(notice, game.connected === false ? t("connection.lost") : undone && t("replay.undone"));
  }
  return { element: h("div.easel", {}, board.element), draw };
}
