// The win bar, and the projected score with its reasons. Every figure and sentence is the service's.

import { badge } from "../board/emblems.js";
import { h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { count, percent, t, unbroken } from "../words/words.js";
import { helpAllowed } from "./allowed.js";
import { reasonList } from "./reasons.js";
import { reviewButton } from "./review.js";

/** @typedef {import("../game/game.js").Game} Game */

/** The least share of the bar that has room for its figure. */
const LABELLED = 0.14;

/** Milliseconds that a moment is on show before the standings that it lacks are asked for. */
const DWELL = 300;

/** @param {Game} game */
const begun = ({ view }) => view.status === "playing" || view.status === "finished";

/** @param {Game} game */
const standingsOf = (game) => (begun(game) ? game.moment.standings : null);

/** @param {Game} game What is said in place of the standings. */
const absence = (game) => t(begun(game) ? "standings.unknown" : "standings.none");

/**
 * A frame has no standings if they cost the service too much, so those of the moment on show are asked for.
 * One request at a time, and one that fails is made again at the next change.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function fetchMissingStandings(game, signal) {
  const missing = () => begun(game) && !game.lesson && !game.moment.standings;
  let busy = false;

  async function check() {
    if (busy || !missing()) return;
    busy = true;
    await new Promise((wake) => setTimeout(wake, DWELL));
    const { moment } = game;
    const found = missing() && (await game.routes.standings(moment.seq, signal).catch(() => null));
    busy = false;
    if (found) game.complete(moment, found);
  }
  game.on("change", check, signal);
  check();
}

/**
 * For the scoreboard: a side's score if the game ended now.
 * @param {Game} game
 * @param {number} seat
 */
export function projected(game, seat) {
  const side = game.view.status === "playing" && !game.lesson && game.moment.standings?.sides[seat];
  const title = side && `${t("standings.now")} · ${count("points", side.projected)}`;
  return side && h("span.projected", { role: "img", title, "aria-label": title }, `→\u202f${side.projected}`);
}

/**
 * @param {Game} game
 * @param {() => void} explain
 */
export function winBar(game, explain) {
  const scores = h("span.scores");
  const shares = h("span.shares");
  const caption = h("small", {}, h("span", {}, t("chance.caption")), h("span", {}, t("chance.short")));
  const element = h("button.lead", { click: explain }, scores, shares, caption);
  /** The segments stay, so that their widths can glide. @type {HTMLElement[]} */
  let segments = [];

  function draw() {
    const standings = standingsOf(game);
    const sides = standings?.sides ?? [];
    element.hidden = game.latest.view.status === "lobby" || !!game.lesson;
    element.title = unbroken(game.moment.standings?.sentence ?? "");
    refresh(
      scores,
      h("span", {}, standings ? t(game.view.result ? "standings.final" : "standings.now") : absence(game)),
      sides.map(({ seat, projected }) =>
        h("b", {}, badge(seat), h("span.unseen", {}, game.player(seat)), projected),
      ),
      icon("next"),
    );
    /** @type {{ seat: number | null, chance: number }[]} */
    const parts = sides.map(({ seat, win_chance }) => ({ seat, chance: win_chance }));
    // Between two sides the draw lies in the middle, so that each grows from its own end.
    if (standings) parts.splice(sides.length === 2 ? 1 : 4, 0, { seat: null, chance: standings.draw_chance });
    if (segments.length !== parts.length) {
      segments = parts.map(({ seat }) => h("span", { "data-seat": seat ?? "draw" }));
      shares.replaceChildren(...segments);
    }
    parts.forEach(({ seat, chance }, index) => {
      const segment = /** @type {HTMLElement} */ (segments[index]);
      const who = h("span.unseen", {}, seat === null ? t("chance.draw") : game.player(seat));
      segment.style.width = `${100 * chance}%`;
      refresh(segment, chance >= LABELLED && [who, seat === null ? "=" : badge(seat), percent(chance)]);
    });
  }
  return { element, draw };
}

/**
 * @param {Game} game
 * @param {Wire.Schemas["SideStanding"]} side
 */
function sideOf(game, { seat, projected, win_chance, reasons, briefing }) {
  const { view } = game;
  const secret = !briefing && view.sides[seat]?.briefed;
  return h(
    "div.account",
    { "data-seat": seat },
    h(
      "header",
      {},
      badge(seat),
      h("h3", {}, h("bdi", {}, game.player(seat))),
      !view.result && h("small", {}, t("chance.of", { chance: percent(win_chance) })),
      h("b", {}, count("points", projected)),
    ),
    reasonList(reasons, briefing, secret ? t("briefing.secret") : null),
  );
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function standingsPanel(game, signal) {
  const body = h("div.stack");
  const review = reviewButton(game, signal);
  const element = h("section.panel.standings", { tabindex: 0, "aria-label": t("standings") }, body, review);

  function draw() {
    const { view, latest } = game;
    const standings = standingsOf(game);
    const mine = game.shared ? null : view.seat;
    const mineFirst = standings?.sides.toSorted((a, b) => +(b.seat === mine) - +(a.seat === mine));
    element.hidden = !!game.lesson;
    const allowed = helpAllowed(game);
    const rule = view.settings.hints ? "hints.on" : allowed ? null : "hints.off";
    refresh(
      body,
      h("h2", {}, t(!standings ? "standings" : view.result ? "standings.final" : "standings.now")),
      mineFirst?.map((side) => sideOf(game, side)) ?? h("p.hint", {}, absence(game)),
      standings &&
        !view.result &&
        h("p.hint", {}, t("chance.help", { draw: percent(standings.draw_chance) })),
      rule && !latest.view.result && !view.imported && h("p.hint", {}, t(rule)),
    );
    review.hidden = !allowed || !latest.view.round || !!view.result;
  }
  return { element, draw };
}
