// A group's live games on one screen, which needs nobody to attend to it.

import { attempt } from "../page/dialogs.js";
import { fill, h, refresh } from "../page/dom.js";
import { checkbox } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { groupGames } from "../service/groups.js";
import { Refused } from "../service/http.js";
import { t } from "../words/words.js";
import { card, resultRow } from "./card.js";

/** @typedef {import("../service/groups.js").ListedGame} ListedGame */

const PER_PAGE = 8;
const MOST = 500;
const RESULTS = 12;
const POLL = 3000;
const TURN = 20_000;
/** A card's height over its width, with a square table. */
const SHAPE = 1.3;

/**
 * The number of columns that gives so many cards the largest tables.
 * @param {number} cards
 * @param {{ width: number, height: number }} room
 */
function columnsFor(cards, { width, height }) {
  const size = (/** @type {number} */ columns) =>
    Math.min(width / columns, height / Math.ceil(cards / columns) / SHAPE);
  return Array.from({ length: cards }, (_, n) => n + 1).reduce((a, b) => (size(b) > size(a) ? b : a), 1);
}

/**
 * @param {import("../service/groups.js").Group} group
 * @param {AbortSignal} signal Aborts when the screen is left.
 */
export function wallScreen(group, signal) {
  const title = group.name ?? t("wall");
  const tables = h("ul.tables");
  const results = h("ul.games");
  const aside = h("section.panel.results", { hidden: true }, h("h2", {}, t("wall.results")), results);
  const trouble = h("p.objection", { role: "status" });
  const position = h("span");
  const pager = h(
    "div.row.pager",
    { hidden: true },
    position,
    h("button", { click: () => turn().catch(report) }, t("wall.next")),
    checkbox(t("wall.hold"), false, (checked) => {
      held = checked;
    }),
  );
  /** @type {Map<string, ReturnType<typeof card>>} */
  let cards = new Map();
  /** @type {ListedGame[]} */
  let live = [];
  let [page, held, turned] = [0, false, Date.now()];

  function fit() {
    const columns = columnsFor(cards.size, tables.getBoundingClientRect());
    tables.style.setProperty("--columns", String(columns));
  }

  async function draw() {
    const pages = Math.ceil(live.length / PER_PAGE);
    if (page >= pages) page = 0;
    const shown = live.slice(page * PER_PAGE, (page + 1) * PER_PAGE);
    cards = new Map(shown.map((game) => [game.id, cards.get(game.id) ?? card(group, game)]));
    const elements = [...cards.values()].map((each) => each.element);
    if (!shown.length) refresh(tables, h("li.none", {}, t("wall.none")));
    else if (
      elements.length !== tables.children.length ||
      elements.some((li, n) => li !== tables.children[n])
    )
      fill(tables, elements);
    pager.hidden = pages < 2;
    position.textContent = t("wall.page", { page: page + 1, pages });
    fit();
    const updates = await Promise.allSettled(shown.map((game) => cards.get(game.id)?.update(game, signal)));
    // A game that has just been deleted leaves with the next listing.
    for (const update of updates)
      if (update.status === "rejected" && !(update.reason instanceof Refused && update.reason.status === 404))
        throw update.reason;
  }

  function turn() {
    page++;
    turned = Date.now();
    return draw();
  }

  /** @param {Error} error */
  const report = (error) => refresh(trouble, t("wall.stale", { cause: error.message }));

  async function load() {
    /** @type {Map<string, ListedGame>} */
    const games = new Map();
    // In the order that a game goes through them, so that one which moves on meanwhile is not missed.
    for (const status of /** @type {const} */ (["lobby", "setup", "playing", "finished"]))
      for (const game of await groupGames(group, status, status === "finished" ? RESULTS : MOST, signal))
        games.set(game.id, game);
    const finished = [...games.values()].filter((game) => game.result);
    live = [...games.values()].filter((game) => !game.result);
    live.sort((a, b) => Date.parse(a.created) - Date.parse(b.created) || a.id.localeCompare(b.id));
    aside.hidden = !finished.length;
    refresh(
      results,
      finished.map((game) => resultRow(group, game)),
    );
    const attended = held || tables.contains(document.activeElement) || scrollY > 0;
    await (!attended && Date.now() - turned > TURN ? turn() : draw());
    refresh(trouble);
  }

  async function keepUp() {
    while (!signal.aborted) {
      if (!document.hidden) await load().catch(report);
      await new Promise((wake) => setTimeout(wake, POLL));
    }
  }

  document.title = `${title} · Escarmouche`;
  addEventListener("resize", fit, { signal });
  keepUp();
  const enlarge = attempt(() =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
  );
  const tool = h(
    "button.tool.labelled",
    { title: t("wall.full"), "aria-label": t("wall.full"), click: enlarge },
    icon("whole"),
    h("span", {}, t("wall.full")),
  );
  return {
    bar: h(
      "div.gamebar",
      {},
      h("div.heading", {}, h("h1", {}, title)),
      h("div.tools", {}, document.fullscreenEnabled && tool),
    ),
    element: h("div.wall", {}, h("div.showing", {}, trouble, tables, pager), aside),
  };
}
