// The tokens that this browser holds. Each tab remembers its own seat, so two players can share a browser.

import { recall, remember } from "../page/memory.js";

/**
 * @typedef {object} Keys
 * @property {string[]} seats Oldest first.
 * @property {string} [host]
 * @property {string} [invite]
 * @property {string} [spectator]
 */

/** @typedef {{ id: string, title: string, visited: number }} Visit */

/**
 * @param {string} game
 * @returns {Keys}
 */
export const keysOf = (game) => recall(`keys.${game}`, /** @type {Keys} */ ({ seats: [] }));

/**
 * @param {string} game
 * @param {Partial<Keys>} keys
 */
export const keep = (game, keys) => remember(`keys.${game}`, { ...keysOf(game), ...keys });

/** @param {Wire.Created} created */
export const keepHost = ({ id, host_token, invite, spectator_token }) =>
  keep(id, { host: host_token, invite, spectator: spectator_token });

/**
 * @param {string} game
 * @param {string} token
 */
export function sit(game, token) {
  keep(game, { seats: [...keysOf(game).seats.filter((other) => other !== token), token] });
  remember(`seat.${game}`, token, "sessionStorage");
}

/**
 * Have this tab take none of the browser's seats, until it joins.
 * @param {string} game
 */
export function stand(game) {
  if (!recall(`seat.${game}`, "", "sessionStorage")) remember(`seat.${game}`, "", "sessionStorage");
}

/**
 * Have a tab that stands take the browser's latest seat after all.
 * @param {string} game
 * @returns {boolean} Whether it stood, and there was one.
 */
export function sitAgain(game) {
  const token = keysOf(game).seats.at(-1);
  if (!token || recall(`seat.${game}`, /** @type {string | null} */ (null), "sessionStorage") !== "")
    return false;
  sit(game, token);
  return true;
}

/**
 * The tokens to open a game with, best first; null stands for none.
 * @param {string} game
 */
export function tokensFor(game) {
  const { seats, host, spectator } = keysOf(game);
  const own = recall(`seat.${game}`, /** @type {string | null} */ (null), "sessionStorage");
  const seated = own === "" ? [] : [own, ...seats.toReversed()];
  return [...new Set([...seated, host, spectator].filter((token) => typeof token === "string")), null];
}

/** @returns {Visit[]} The games that were played or opened here, latest first. */
export const visits = () => recall("visits", []);

/**
 * @param {string} id
 * @param {string} title
 */
export function visit(id, title) {
  const others = visits().filter((other) => other.id !== id);
  remember("visits", [{ id, title, visited: Date.now() }, ...others].slice(0, 12));
}
