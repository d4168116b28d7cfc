// The narrated log, latest command first, up to the moment on show.

import { badge, portrait } from "../board/emblems.js";
import { breakdown, faces, roller } from "../game/dice.js";
import { combatantOf } from "../game/figures.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { gameHash } from "../page/links.js";
import { t, unbroken } from "../words/words.js";

const PAGE = 50;
const LONGEST_RUN = 4;
const BOOKKEEPING = [
  "decision_asked",
  "decision_answered",
  "decision_lapsed",
  "clock_stopped",
  "clock_restarted",
  "time_counted",
  "setup_started",
  "activation_ended",
  "gauge_changed",
];

/**
 * Whether a line only says what the next one, or the card on show, says better.
 * @param {Wire.Event} event
 */
function dull(event) {
  if (event.type === "order_issued") return !["charge", "improvise"].includes(event.order.type);
  if (event.type === "marker_lost") return event.reason === "spent" || event.reason === "activated";
  if (event.type === "card_drawn") return event.card !== "patrol";
  return BOOKKEEPING.includes(event.type);
}

/**
 * A command, told as plain text.
 * @param {import("../game/game.js").Moment} moment
 * @param {(event: Wire.Event) => boolean} [wanted]
 */
export function sentences({ events, narration }, wanted = () => true) {
  const told = events.flatMap((event, index) => (wanted(event) && !dull(event) && narration?.[index]) || []);
  return unbroken(told.join(" "));
}

/**
 * Whose doing an event is, for the mark in its margin.
 * @param {Wire.View} view
 * @param {Wire.Event} event
 */
function actor(view, event) {
  if (event.type === "dice_rolled" || event.type === "figure_wounded") return null;
  const { attacker, caster, fighter, figure, seat } = /** @type {Record<string, unknown>} */ (event);
  const id = attacker ?? caster ?? fighter ?? figure;
  const combatant = typeof id === "string" && combatantOf(view, id);
  return combatant ? portrait(combatant) : typeof seat === "number" ? badge(seat) : null;
}

/**
 * @param {import("../game/game.js").Game} game
 * @param {import("../game/game.js").Moment} moment
 */
function entry(game, { seq, events, narration, view }) {
  const lines = events.flatMap((event, index) => {
    const sentence = narration?.[index];
    if (!sentence || dull(event)) return [];
    const told =
      event.type === "dice_rolled"
        ? h(
            "span.roll",
            { title: sentence },
            h("span", {}, roller(game, event, view)),
            faces(event),
            // Hundreds of stops would bury the rest of the page: the keyboard finds the rules under Help.
            breakdown(game.pack, event.pool, { tabindex: -1 }),
          )
        : h("span", {}, unbroken(sentence));
    return [h("p", { "data-event": event.type }, actor(view, event), told)];
  });
  if (!lines.length) return null;
  const link = h(
    "a.when",
    {
      href: gameHash(game.routes.id, { at: seq }),
      title: t("log.go"),
      "aria-label": t("log.go"),
      tabindex: -1,
    },
    icon("clock"),
  );
  return h("li", { "data-undone": t("undone") }, link, folded(lines));
}

/**
 * An event card can do one thing to every fighter: such a run of lines is folded under its first.
 * @param {HTMLElement[]} lines
 */
function folded(lines) {
  /** @type {HTMLElement[][]} */
  const runs = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && run[0]?.dataset.event === line.dataset.event) run.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) => {
    if (run.length <= LONGEST_RUN) return run;
    const summary = h("summary", {}, t("log.alike", { more: run.length - 1 }));
    return [...run.slice(0, 1), h("details", {}, summary, run.slice(1))];
  });
}

/**
 * @param {import("../game/game.js").Game} game
 * @param {(seq: number) => HTMLElement[]} notes Items that follow the command which ends at `seq`.
 */
export function chronicle(game, notes) {
  /** @type {WeakMap<import("../game/game.js").Moment, HTMLElement | null>} */
  const entries = new WeakMap();
  let length = PAGE;
  const list = h("ol", { "aria-label": t("log") });
  const earlier = h("button.quiet", { click: () => draw(PAGE) }, t("log.earlier"));
  const announcer = h("p.unseen", { "aria-live": "polite" });
  const element = h(
    "section.panel.chronicle",
    {},
    h("h2", {}, t("log")),
    h("div", { tabindex: 0 }, list, earlier),
    announcer,
  );

  function draw(more = 0) {
    length += more;
    const first = Math.max(0, game.index + 1 - length);
    const shown = game.moments.slice(first, game.index + 1).flatMap((moment) => {
      if (!entries.has(moment)) entries.set(moment, entry(game, moment));
      const node = entries.get(moment);
      node?.classList.toggle("undone", game.undone.has(moment.seq));
      return [...(node ? [node] : []), ...notes(moment.seq)];
    });
    for (const node of [...list.children])
      if (!shown.includes(/** @type {HTMLElement} */ (node))) node.remove();
    shown.reverse().forEach((node, index) => {
      if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
    });
    earlier.hidden = first === 0;
    const news = sentences(game.moment);
    if (news && news !== announcer.textContent) announcer.textContent = news;
  }
  return { element, draw: () => draw() };
}
