// The tokens that this browser holds. Each tab remembers its own seat, so two players can share a browser.

import { recall, remember } from "../page/memory.js";

/**
 * @typedef {object} Keys
 * @property {string[]} seats Oldest first.
 * @property {string} [host]
 * @property {string} [invite]
 * @property {(string | null)[]} [invites] Those of reserved seats, in seat order.
 * @property {string} [spectator]
 * @property {string} [group] The spectator token of its group. It opens other games too, so no link offers it.
 * @property {boolean} [shared] A tab that has no seat of its own plays all of them.
 * @property {boolean} [removed] The game was taken off "Your games".
 */

/** What a tab remembers in place of a token when it has no seat. */
const STANDING = { invited: "", watching: "-", undecided: null };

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
export const keepHost = ({ id, host_token, invite, spectator_token, seat_invites }) =>
  keep(id, { host: host_token, invite, spectator: spectator_token, invites: seat_invites ?? undefined });

/**
 * The reserved seat that this tab's invitation named, if it did.
 * @param {string} game
 */
const placeIn = (game) => recall(`place.${game}`, /** @type {number | null} */ (null), "sessionStorage");

/**
 * A reserved seat's invitation does not replace the table's, which the same browser may hold.
 * @param {string} game
 * @param {string} invite
 */
export function keepInvite(game, invite) {
  const [place, invites] = [placeIn(game), [...(keysOf(game).invites ?? [])]];
  if (place === null) return keep(game, { invite });
  invites[place] = invite;
  keep(game, { invites });
}

/**
 * What this tab would join with, and the seat that it is known to be for.
 * @param {string} game
 * @returns {{ invite: string, seat: number | null } | null}
 */
export function invitationTo(game) {
  const { invite, invites = [], host } = keysOf(game);
  const seat = placeIn(game) ?? (invite || host ? -1 : invites.findLastIndex(Boolean));
  const reserved = invites[seat];
  return reserved ? { invite: reserved, seat } : invite ? { invite, seat: null } : null;
}

/**
 * @param {string} game
 * @param {string} token
 */
export function sit(game, token) {
  keep(game, { seats: [...keysOf(game).seats.filter((other) => other !== token), token] });
  remember(`seat.${game}`, token, "sessionStorage");
}

/**
 * Add a seat to those that this device is passed round among.
 * @param {string} game
 * @param {string} token
 */
export function share(game, token) {
  sit(game, token);
  keep(game, { shared: true });
  stand(game, "undecided");
}

/**
 * Have this tab take none of the browser's seats. An `undecided` one chooses again when it next opens the game.
 * @param {string} game
 * @param {keyof typeof STANDING} why
 */
export const stand = (game, why) => remember(`seat.${game}`, STANDING[why], "sessionStorage");

/**
 * This tab's seat, or why it has none.
 * @param {string} game
 * @returns {{ token?: string, standing?: string }}
 */
export function stanceIn(game) {
  const own = recall(`seat.${game}`, /** @type {string | null} */ (null), "sessionStorage");
  const standing = Object.entries(STANDING).find(([, sign]) => sign === own)?.[0];
  return standing ? { standing } : { token: own ?? "" };
}

/**
 * The tokens to watch a game with, best first; null stands for none.
 * @param {string} game
 */
export function watchersTokens(game) {
  const { host, spectator, group } = keysOf(game);
  return [
    ...[host, spectator, group, invitationTo(game)?.invite].filter((token) => typeof token === "string"),
    null,
  ];
}
