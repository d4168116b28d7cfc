// The page of one game: watching, replaying and playing are the same screen.

import { Board } from "../board/board.js";
import { animate, settle } from "../board/motion.js";
import { attempt, notify } from "../page/dialogs.js";
import { h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { gameHash } from "../page/links.js";
import { desk } from "../play/desk.js";
import { keysOf, visit } from "../service/keyring.js";
import { t } from "../words/words.js";
import { chronicle } from "./chronicle.js";
import { titleOf } from "./figures.js";
import { openHelp } from "./help.js";
import { herald } from "./herald.js";
import { hasMenu, openMenu } from "./menu.js";
import { missionPanel, roundPanel } from "./round.js";
import { scoreboard } from "./scoreboard.js";
import { scrubber } from "./scrubber.js";
import { download, playOn, shareMoment } from "./sharing.js";
import { sheet } from "./sheet.js";

/** When more commands than this arrive at once, the table jumps to their outcome. */
const LONGEST_STORY = 3;

/**
 * @param {import("./game.js").Game} game
 * @param {AbortSignal} signal Aborts when the screen is left.
 * @param {() => void} reopen
 */
export function gameScreen(game, signal, reopen) {
  const inspector = sheet(game);
  const board = new Board((id) => game.name(id), inspector.draw);
  const news = herald(game);
  const bar = toolbar(game);
  const [score, round, mission] = [scoreboard(game, signal), roundPanel(game), missionPanel(game)];
  const [replay, decisions, log] = [
    scrubber(game, signal),
    desk(game, board, signal, reopen),
    chronicle(game),
  ];
  const notice = h("p.notice", { role: "status" });
  board.element.append(news.element, notice, board.zoomControls());
  const element = h(
    "div.game",
    {},
    h("div.standing", {}, score.element, round.element, inspector.element, mission.element),
    h("div.stage", {}, h("div.easel", {}, board.element), replay.element),
    h("div.doing", {}, decisions.element, log.element),
  );

  let shown = game.index;
  let connected = game.connected;
  let addressing = 0;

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
    for (const part of [bar, score, round, inspector, mission, replay, decisions, log]) part.draw();
    const undone = game.undone.has(moment.seq);
    board.element.classList.toggle("undone", undone);
    refresh(notice, game.connected === false ? t("connection.lost") : undone && t("replay.undone"));
    if (game.connected && connected === false) notify(t("connection.back"));
    connected = game.connected;
    const asked = game.latest.view.pending.some((decision) => decision.seat === view.seat);
    document.title = `${asked ? `${t("turn.yours")} · ` : ""}${titleOf(view)} · Escarmouche`;

    // Browsers limit how often the address may change, and a drag of the slider would pass the limit.
    clearTimeout(addressing);
    const address = gameHash(game.routes.id, { at: live ? null : moment.seq });
    const from = location.hash;
    if (address === from) return;
    addressing = setTimeout(() => location.hash === from && history.replaceState(null, "", address), 200);
  }

  game.onChange = () => signal.aborted || draw();
  game.follow(signal, reopen);
  signal.addEventListener("abort", () => {
    clearTimeout(addressing);
    note(game);
  });
  note(game);
  draw();
  return { element, bar: bar.element };
}

/**
 * List a game in the lobby if this browser has a part in it: an unlisted one has no other way back.
 * @param {import("./game.js").Game} game
 */
function note({ routes, latest: { view } }) {
  if (view.seat !== null || view.imported || keysOf(routes.id).host) visit(routes.id, titleOf(view));
}

/** @param {import("./game.js").Game} game */
function toolbar(game) {
  /**
   * @param {import("../page/icons.js").IconName} name
   * @param {string} label
   * @param {(event: Event) => unknown} click
   */
  const tool = (name, label, click) =>
    h("button.tool.labelled", { title: label, "aria-label": label, click }, icon(name), h("span", {}, label));
  const heading = h("div.heading");
  const fork = tool("fork", t("fork"), () => playOn(game));
  const menu = tool("more", t("menu"), () => openMenu(game));
  const tools = [
    fork,
    tool("link", t("link"), () => shareMoment(game)),
    tool(
      "download",
      t("download"),
      attempt(() => download(game)),
    ),
    tool("help", t("help"), openHelp),
    menu,
  ];

  function draw() {
    const { view, latest, live, connected } = game;
    const over = latest.view.status === "finished" || view.imported;
    const state =
      connected === false
        ? "reconnecting"
        : !live
          ? "replay"
          : over
            ? "over"
            : connected
              ? "live"
              : "connecting";
    refresh(
      heading,
      h("h1", {}, titleOf(view)),
      h("span.state", { class: state }, t(`state.${state}`)),
      (view.sandbox || view.imported) && h("span.state", {}, t(view.imported ? "imported" : "sandbox")),
    );
    fork.disabled = view.status === "lobby" || view.status === "finished";
    menu.hidden = !hasMenu(game);
  }
  return { element: h("div.gamebar", {}, heading, h("div.tools", {}, tools)), draw };
}
