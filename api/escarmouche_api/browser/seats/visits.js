// The games that this browser has a part in. An unlisted one has no other way back, so only the visitor drops any.

import { forget, namesFrom, recall, remember } from "../page/memory.js";
import { keep, keysOf, stand } from "../service/keyring.js";

/**
 * How a game stood when it was last looked at.
 * @typedef {Pick<Wire.View, "status" | "round" | "imported"> & Parameters<typeof import("../game/figures.js").titleOf>[1]} Summary
 */

/**
 * @typedef {object} Visit
 * @property {string} id
 * @property {string} [title] Until there is a summary.
 * @property {number} visited Zero if that is not known.
 * @property {number} [copiedIn] The round from which it was forked.
 * @property {Summary} [summary]
 */

const stored = () => recall("visits", /** @type {Visit[]} */ ([]));

/** @returns {Visit[]} Latest first, and then any other game in which the browser holds a seat. */
export function visits() {
  const known = stored();
  const others = namesFrom("keys.").filter((id) => {
    const { seats, removed } = keysOf(id);
    return seats.length && !removed && !known.some((visit) => visit.id === id);
  });
  return [...known, ...others.map((id) => ({ id, visited: 0 }))];
}

/**
 * @param {Wire.View} view
 * @returns {Summary}
 */
const summarise = ({ status, round, imported, players, settings }) => ({
  status,
  round,
  imported,
  players: players.map(({ name, bot }) => ({ name, bot })),
  settings: { name: settings.name },
});

/** @param {import("../game/game.js").Game} game */
export function noteVisit({ routes: { id }, latest: { view }, moments: [opening], lesson }) {
  if (lesson || (view.seat === null && !view.imported && !keysOf(id).host)) return;
  const copied = opening?.events.some(({ type }) => type === "battle_copied");
  const copiedIn = copied ? opening?.view.round : undefined;
  const others = stored().filter((other) => other.id !== id);
  remember("visits", [{ id, visited: Date.now(), copiedIn, summary: summarise(view) }, ...others]);
}

/**
 * @param {string} id
 * @param {Wire.View} view
 */
export function noteProgress(id, view) {
  const summary = summarise(view);
  remember(
    "visits",
    visits().map((visit) => (visit.id === id ? { ...visit, summary } : visit)),
  );
}

/** @param {string} id Its tokens stay, so a link to the game still leads to the seat. */
export function forgetVisit(id) {
  keep(id, { removed: true });
  remember(
    "visits",
    stored().filter((visit) => visit.id !== id),
  );
}

/** @param {string} id A game that is deleted, or that the visitor has left. Its tokens go too. */
export function dropVisit(id) {
  forgetVisit(id);
  forget(`keys.${id}`);
  stand(id, "undecided");
}
