// A group's games, as its spectators see them.

import { namesFrom, recall, remember } from "../page/memory.js";
import { language } from "../words/words.js";
import { ask, request } from "./http.js";

/** @typedef {Wire.Schemas["GroupInfo"]} Group */
/** @typedef {Wire.Listing["games"][number]} ListedGame */

const pathOf = (/** @type {string} */ id) => `/v1/groups/${encodeURIComponent(id)}`;
const kept = (/** @type {string} */ id) => recall(`group.${id}`, /** @type {Group | null} */ (null));

export const knownGroups = () => namesFrom("group.").flatMap((id) => kept(id) ?? []);

/**
 * Only the spectator token is kept and used, even if the host's is given: a club's screen is left unattended.
 * @param {string} id
 * @param {string | null} token
 */
export async function openGroup(id, token) {
  /** @type {Group} */
  const group = await ask(pathOf(id), { token: token || kept(id)?.spectator_token });
  remember(`group.${id}`, group);
  return group;
}

/**
 * Newest first.
 * @param {Group} group
 * @param {ListedGame["status"]} status
 * @param {number} most
 * @param {AbortSignal} signal
 */
export async function groupGames({ id, spectator_token: token }, status, most, signal) {
  /** @type {ListedGame[]} */
  const games = [];
  const query = new URLSearchParams({ status, limit: String(most) });
  for (;;) {
    /** @type {Wire.Listing} */
    const page = await ask(`${pathOf(id)}/games?${query}`, { token, signal });
    games.push(...page.games);
    if (!page.next || games.length >= most) return games;
    query.set("cursor", page.next);
  }
}

/**
 * A game's picture and standings, or null if they are still those of the version `known`.
 * @param {Group} group
 * @param {string} game
 * @param {string | null} known
 * @param {AbortSignal} signal
 */
export async function glance({ spectator_token: token }, game, known, signal) {
  const path = `/v1/games/${encodeURIComponent(game)}`;
  const picture = await request(`${path}/table.svg?text=false&narrate=${language()}`, { token, signal });
  const [version, svg] = [picture.headers.get("ETag"), await picture.text()];
  if (version && version === known) return null;
  /** @type {Wire.Schemas["Standings"]} */
  const standings = await ask(`${path}/standings`, { token, signal });
  return { version, svg, standings };
}
