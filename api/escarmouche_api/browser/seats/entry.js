// Coming to a game: which of this browser's tokens opens it, and what to say if one no longer does.

import { Game } from "../game/game.js";
import { recall, remember } from "../page/memory.js";
import { SharedSeats } from "../referee/shared.js";
import { Refused } from "../service/http.js";
import { keep, keepInvite, keysOf, share, sit, stanceIn, stand, watchersTokens } from "../service/keyring.js";
import { GameRoutes } from "../service/routes.js";
import { t } from "../words/words.js";

/** @typedef {{ token: string, view: Wire.View }} HeldSeat */
/** @typedef {import("../words/words.js").Suffix<"mishap">} Mishap */
/** @typedef {{ id: string, seats: HeldSeat[], mishap: Mishap | null }} SeatQuestion */

/** What a link can carry, and how each is kept. @type {Record<string, (id: string, token: string) => void>} */
const CARRIED = {
  invite(id, invite) {
    keepInvite(id, invite);
    if (!stanceIn(id).token) stand(id, "invited");
  },
  seat: sit,
  shared: share,
  host: (id, host) => keep(id, { host }),
  watch: (id, spectator) => keep(id, { spectator }),
  group: (id, group) => keep(id, { group }),
};

/**
 * Take the tokens out of a link. They wait in the tab until the service knows them: a cut one must replace no good one.
 * @param {string} id
 * @param {URLSearchParams} query
 * @returns {boolean} Whether there were any.
 */
export function pocket(id, query) {
  const carried = [...query].filter(([name]) => Object.hasOwn(CARRIED, name));
  if (carried.length) remember(`link.${id}`, carried, "sessionStorage");
  const place = /^[1-4]$/.test(query.get("place") ?? "") ? Number(query.get("place")) - 1 : null;
  if (query.has("invite")) remember(`place.${id}`, place, "sessionStorage");
  return carried.length > 0;
}

/**
 * Null if the service does not know the token that was used.
 * @template T
 * @param {Promise<T>} request
 */
const ifKnown = (request) =>
  request.catch((error) => {
    if (error instanceof Refused && error.code === "unknown_token") return null;
    throw error;
  });

/**
 * @param {string} id
 * @returns {Promise<boolean>} Whether all that the link carried was good.
 */
async function redeem(id) {
  const carried = recall(`link.${id}`, /** @type {[string, string][]} */ ([]), "sessionStorage");
  const unknown = [];
  for (const [name, token] of carried) {
    const asking = token ? ifKnown(new GameRoutes(id, token).view()) : Promise.resolve(null);
    const known = await asking.catch((error) => (isSpent(error) ? true : Promise.reject(error)));
    if (known) CARRIED[name]?.(id, token);
    else unknown.push([name, token]);
  }
  // A spectator is told again after a reload.
  remember(`link.${id}`, stanceIn(id).token ? [] : unknown, "sessionStorage");
  return !unknown.length;
}

/** @param {unknown} error */
const isSpent = (error) => error instanceof Refused && error.code === "invite_spent";

/**
 * The seats that this browser can still take.
 * @param {string} id
 * @returns {Promise<HeldSeat[]>}
 */
export async function heldSeats(id) {
  const seats = keysOf(id).seats.map(async (token) => {
    const view = await ifKnown(new GameRoutes(id, token).view());
    return view ? [{ token, view }] : [];
  });
  return (await Promise.all(seats)).flat().sort((a, b) => (a.view.seat ?? 0) - (b.view.seat ?? 0));
}

/**
 * Open a game in this tab's seat. A seat shows a secret, so it is never guessed: in doubt, this is the question to ask.
 * @param {string} id
 * @returns {Promise<Game | SeatQuestion>}
 */
export async function enter(id) {
  const missing = new Error(t("error.missing"));
  if (!id) throw missing;
  // An id that was cut short does not even have the form of one.
  return findWayIn(id).catch((error) =>
    Promise.reject(error instanceof Refused && [400, 404].includes(error.status) ? missing : error),
  );
}

/**
 * @param {string} id
 * @returns {Promise<Game | SeatQuestion>}
 */
async function findWayIn(id) {
  /** @type {Mishap | null} */
  let mishap = (await redeem(id)) ? null : "link";
  const { token, standing } = stanceIn(id);
  const passed = standing === "undecided" && keysOf(id).shared ? await heldSeats(id) : [];
  const shared = passed.length > 1 ? new SharedSeats(id, passed) : null;
  const load = (/** @type {string | null} */ token) =>
    ifKnown(Game.load(new GameRoutes(id, token), mishap, shared));
  const seated = token && (await load(token));
  if (seated) return seated;
  if (standing !== "watching" && !shared) {
    const [seats, held] = [await heldSeats(id), keysOf(id).seats.length];
    if (token || (held && !seats.length)) mishap ??= "replaced";
    const [first] = seats;
    // An invitation offers another seat while there is one, and then leads back to one's own.
    if (first && !(standing === "invited" && first.view.status === "lobby")) {
      if (held > 1 || mishap) return { id, seats, mishap };
      sit(id, first.token);
      return findWayIn(id);
    }
  }
  try {
    for (const watcher of watchersTokens(id)) {
      const game = await load(watcher);
      if (game) return game;
    }
  } catch (error) {
    if (!(error instanceof Refused && [401, 403].includes(error.status))) throw error;
    if (isSpent(error)) mishap ??= "full";
  }
  throw new Error([mishap && t(`mishap.${mishap}`), t("error.private")].filter(Boolean).join(" "));
}
