import { badge, EMBLEMS } from "../board/emblems.js";
import { behind } from "../game/delay.js";
import { playerName } from "../game/figures.js";
import { h, refresh } from "../page/dom.js";
import { gameHash } from "../page/links.js";
import { listGames } from "../service/routes.js";
import { ago, say, t } from "../words/words.js";

const PAGE = 6;
const MOST = 100;
const EVERY = 5000;

/**
 * @param {Wire.Pack} pack
 * @param {Wire.Listing["games"][number]} game
 */
function row(pack, { id, name, players, seats, status, round, scenario, result, created, chance, delay }) {
  const sides = players.map(({ seat, ...player }) =>
    h(
      "span.side",
      {},
      badge(seat, result?.winners.includes(seat) ? EMBLEMS.crown : undefined),
      h("bdi", {}, playerName(pack, player)),
      result && h("b", {}, result.scores[seat]),
    ),
  );
  const mission = pack.scenarios[scenario ?? ""];
  const facts = [
    name,
    mission && say(mission.name),
    chance === "table" && t("real_table"),
    !result &&
      (round ? t("round", { round }) : t(status === "lobby" ? "invite.waiting" : `status.${status}`)),
    status === "lobby" && `${players.length}/${seats}`,
    delay && behind(delay),
    ago(Date.parse(created)),
  ];
  return h(
    "li",
    {},
    h(
      "a",
      { href: gameHash(id), "data-key": id },
      h("span.sides", {}, sides),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
  );
}

/**
 * The public games of some statuses, kept fresh while the lobby is on show.
 * @param {Wire.Pack} pack
 * @param {"live" | "finished"} shelf
 * @param {AbortSignal} signal
 */
export function publicGames(pack, shelf, signal) {
  const statuses = /** @type {Wire.View["status"][]} */ (
    shelf === "live" ? ["lobby", "setup", "playing"] : ["finished"]
  );
  const list = h("ul.games", { tabindex: -1 });
  const more = h("button.quiet", { hidden: true, click: () => load(PAGE * 2) }, t("games.more"));
  let length = PAGE;

  async function load(extra = 0) {
    length = Math.min(MOST, length + extra);
    try {
      const pages = await Promise.all(statuses.map((status) => listGames(status, length)));
      // A game can pass from one status to the next between two requests.
      const games = new Map(pages.flatMap((page) => page.games).map((game) => [game.id, game]));
      const rows = [...games.values()].map((game) => row(pack, game));
      refresh(list, rows.length ? rows : h("li.hint", {}, t(`games.${shelf}.none`)));
      more.hidden = length === MOST || pages.every((page) => !page.next);
    } catch (error) {
      refresh(list, h("li.objection", {}, /** @type {Error} */ (error).message));
    }
  }

  const polling = setInterval(() => document.hidden || load(), EVERY);
  signal.addEventListener("abort", () => clearInterval(polling));
  load();
  return h("section.panel", { class: shelf }, h("h2", {}, t(`games.${shelf}`)), list, more);
}
