// Shows the screen that the address names.

import { paints } from "./board/paints.js";
import { Game } from "./game/game.js";
import { gameScreen } from "./game/screen.js";
import { joinForm } from "./game/seating.js";
import { lobbyScreen } from "./lobby/screen.js";
import { fill, h } from "./page/dom.js";
import { gameHash, route } from "./page/links.js";
import { applyTheme, preferences } from "./page/preferences.js";
import { Refused } from "./service/http.js";
import { keep, keysOf, sit, stand } from "./service/keyring.js";
import { defaultPack } from "./service/routes.js";
import { language, t } from "./words/words.js";

const bar = h("div.bar");
const settings = h("div.tools");
const main = h("main");
let screen = new AbortController();
/** @type {Game | null} */
let game = null;

/**
 * Move the tokens that a link carries into the keyring, and out of the address bar.
 * @param {string} id
 * @param {URLSearchParams} query
 * @returns {boolean} Whether there were any.
 */
function pocket(id, query) {
  const [invite, seat, spectator] = ["invite", "seat", "watch"].map(
    (name) => query.get(name)?.match(/^[!-~]+$/)?.[0],
  );
  if (invite) {
    keep(id, { invite });
    stand(id);
  }
  if (seat) sit(id, seat);
  if (spectator) keep(id, { spectator });
  history.replaceState(null, "", gameHash(id, { at: query.get("at") }));
  return !!(invite || seat || spectator);
}

function navigate() {
  const { game: id, query } = route();
  if (id && !pocket(id, query) && game?.routes.id === id) return seek(game);
  scrollTo(0, 0);
  open();
}

/** @param {Game} game */
function seek(game) {
  const at = Number(route().query.get("at"));
  game.go(at > 0 ? game.indexOf(at) : game.moments.length);
}

async function open() {
  screen.abort();
  screen = new AbortController();
  const { signal } = screen;
  const id = route().game;
  game = null;
  document.documentElement.lang = language();
  for (const passing of document.querySelectorAll("dialog, .toast")) passing.remove();
  fill(settings, preferences(open));
  fill(bar);
  fill(main, h("p.loading", { role: "status" }, t("loading")));
  try {
    const loaded = await (id ? Game.open(id) : defaultPack());
    if (signal.aborted) return;
    if (!(loaded instanceof Game)) return fill(main, lobbyScreen(loaded, signal));
    game = loaded;
    seek(game);
    const shown = gameScreen(game, signal, open);
    fill(bar, shown.bar);
    fill(main, shown.element);
  } catch (error) {
    const content = await failure(id, error);
    if (!signal.aborted) fill(main, h("section.panel.stack.alone", {}, content));
  }
}

/**
 * A private game shows nothing to those who are only invited, but they may still join it.
 * @param {string | undefined} id
 * @param {unknown} error
 */
async function failure(id, error) {
  const invite = id && error instanceof Refused && error.status === 401 && keysOf(id).invite;
  const pack = invite && (await defaultPack().catch(() => null));
  if (id && invite && pack) return [joinForm(id, invite, pack, open)];
  return [
    h("h1", {}, t("error.title")),
    h("p", { role: "alert" }, error instanceof Error ? error.message : String(error)),
    h(
      "div.row",
      {},
      h("a.button.primary", { href: "#/" }, t("lobby")),
      h("button", { click: open }, t("retry")),
    ),
  ];
}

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
