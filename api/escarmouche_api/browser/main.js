// Shows the screen that the address names.

import { paints } from "./board/paints.js";
import { Game } from "./game/game.js";
import { gameScreen } from "./game/screen.js";
import { courseScreen } from "./learn/screen.js";
import { lobbyScreen } from "./lobby/screen.js";
import { fill, h } from "./page/dom.js";
import { gameHash, route } from "./page/links.js";
import { applyTheme, preferences } from "./page/preferences.js";
import { enter, pocket } from "./seats/entry.js";
import { seatChooser } from "./seats/seating.js";
import { choosePack } from "./service/packs.js";
import { language, t } from "./words/words.js";

/**
 * Builds a screen from what has been loaded, so that a change of language needs no request.
 * @typedef {(signal: AbortSignal) => { element: HTMLElement, bar?: HTMLElement }} Screen
 */

/**
 * The pages that need only the pack, by the first word of their address. Each is fetched when it is first opened.
 * @type {Record<string, () => Promise<(pack: Wire.NamedPack, signal: AbortSignal) => ReturnType<Screen>>>}
 */
const PAGES = {
  referee: async () => (await import("./referee/screen.js")).refereeScreen,
  editor: async () => (await import("./editor/screen.js")).editorScreen,
};

const bar = h("div.bar");
const settings = h("div.tools");
const main = h("main");
let showing = new AbortController();
let openings = 0;
/** @type {Game | null} */
let game = null;

function navigate() {
  const { game: id, query } = route();
  const carriesTokens = !!id && pocket(id, query);
  if (id) history.replaceState(null, "", gameHash(id, { at: query.get("at") }));
  if (game && !carriesTokens && game.routes.id === id) return seek(game);
  scrollTo(0, 0);
  open();
}

/** @param {Game} game */
function seek(game) {
  const at = Number(route().query.get("at"));
  game.go(at > 0 ? game.indexOf(at) : game.moments.length);
}

/**
 * @param {Screen} screen
 * @param {() => void} [translate]
 */
function show(screen, translate = () => show(screen)) {
  showing.abort();
  showing = new AbortController();
  document.documentElement.lang = language();
  document.title = "Escarmouche";
  for (const passing of document.querySelectorAll("dialog, .toast")) passing.remove();
  const shown = screen(showing.signal);
  fill(settings, preferences(translate));
  fill(bar, shown.bar);
  fill(main, shown.element);
}

/** @param {import("./service/packs.js").ChosenPack} pack */
function showLobby(pack) {
  show((signal) => ({ element: lobbyScreen(pack, signal, showLobby) }));
}

async function open() {
  const mine = ++openings;
  const id = route().game;
  game = null;
  if (/^#\/learn\b/.test(location.hash)) return show(() => ({ element: courseScreen() }));
  show(() => ({ element: h("p.loading", { role: "status" }, t("loading")) }));
  try {
    const name = /^#\/(\w+)/.exec(location.hash)?.[1] ?? "";
    if (name === "groups") {
      const { enterWall } = await import("./wall/entry.js");
      const wall = mine === openings && (await enterWall());
      if (wall && mine === openings) show(wall);
      return;
    }
    const [found, page] = await Promise.all([
      id === undefined ? choosePack() : enter(id),
      Object.hasOwn(PAGES, name) ? PAGES[name]?.() : undefined,
    ]);
    if (mine !== openings) return;
    if (found instanceof Game) {
      game = found;
      seek(found);
      show((signal) => gameScreen(found, signal, open));
    } else if ("seats" in found) show(() => ({ element: alone(seatChooser(found, open)) }));
    else if (page) show((signal) => page(found, signal));
    else showLobby(found);
  } catch (error) {
    // The error's words are in one language, so another has to ask again.
    if (mine === openings) show(() => ({ element: alone(failure(error)) }), open);
  }
}

/** @param {import("./page/dom.js").Child[]} content */
const alone = (content) => h("section.panel.stack.alone", {}, content);

/** @param {unknown} error */
const failure = (error) => [
  h("h1", {}, t("error.title")),
  h("p", { role: "alert" }, error instanceof Error ? error.message : String(error)),
  h(
    "div.row",
    {},
    h("a.button.primary", { href: "#/" }, t("lobby")),
    h("button", { click: open }, t("retry")),
  ),
];

applyTheme();
const brand = h(
  "a.brand",
  { href: "#/" },
  h("img", { src: "/table/icon.svg", alt: "" }),
  h("span", {}, "Escarmouche"),
);
document.body.append(paints(), h("header.masthead", {}, brand, bar, settings), main);
addEventListener("hashchange", navigate);
navigate();
