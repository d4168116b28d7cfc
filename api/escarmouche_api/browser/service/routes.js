// The routes of the public API that the table uses.

import { language } from "../words/words.js";
import { ask, Refused, randomKey, request } from "./http.js";

/**
 * @param {Wire.View["status"]} status
 * @param {number} limit
 * @returns {Promise<Wire.Listing>}
 */
export const listGames = (status, limit) => ask(`/v1/games?status=${status}&limit=${limit}`);

/**
 * @param {Wire.NewGame} game
 * @returns {Promise<Wire.Created>}
 */
export const createGame = (game) => ask("/v1/games", { json: game, once: true });

/**
 * @param {Blob} log
 * @returns {Promise<Wire.Imported>}
 */
export const importLog = (log) =>
  ask("/v1/imports", { file: new Blob([log], { type: "application/x-ndjson" }), once: true });

/**
 * @param {Blob} band
 * @param {string} pack
 * @returns {Promise<Wire.BandReport>}
 */
export const checkBand = (band, pack) =>
  ask(`/v1/bands/check?pack=${encodeURIComponent(pack)}`, {
    file: new Blob([band], { type: "application/octet-stream" }),
  });

/**
 * @param {string} layout As JSON, which may come from a damaged file.
 * @param {string} pack
 * @returns {Promise<Wire.Schemas["LayoutReport"]>}
 */
export const checkLayout = (layout, pack) =>
  ask(`/v1/layouts/check?pack=${encodeURIComponent(pack)}`, {
    file: new Blob([layout], { type: "application/json" }),
  });

/** @param {string} pack */
export const bandTemplate = (pack) =>
  `/v1/bands/template?language=${language()}&pack=${encodeURIComponent(pack)}`;

/** One game, as the holder of a token, or of none, may reach it. */
export class GameRoutes {
  /**
   * @param {string} id
   * @param {string | null} token
   */
  constructor(id, token) {
    this.id = id;
    this.token = token;
    this.path = `/v1/games/${encodeURIComponent(id)}`;
  }

  /**
   * @template T
   * @param {string} route
   * @param {import("./http.js").Call} [call]
   * @returns {Promise<T>}
   */
  #ask(route, call) {
    return ask(`${this.path}/${route}`, { token: this.token, ...call });
  }

  /** @returns {Promise<Wire.View>} */
  view() {
    return ask(this.path, { token: this.token });
  }

  /** @returns {Promise<Wire.NamedPack>} */
  pack() {
    return this.#ask("pack");
  }

  /**
   * @param {number} after
   * @returns {Promise<Wire.UpdatePage>}
   */
  updates(after) {
    return this.#ask(`updates?after=${after}&narrate=${language()}&standings=1`);
  }

  /**
   * @param {number} at
   * @param {AbortSignal} signal
   * @returns {Promise<Wire.Standings>}
   */
  standings(at, signal) {
    return this.#ask(`standings?at=${at}&narrate=${language()}`, { signal });
  }

  /**
   * @param {number} at
   * @param {AbortSignal} signal
   * @returns {Promise<Wire.Schemas["Hints"]>}
   */
  hints(at, signal) {
    return this.#ask(`hints?at=${at}&narrate=${language()}`, { signal });
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Wire.Review | Wire.Schemas["ReviewProgress"]>}
   */
  review(signal) {
    return this.#ask(`review?narrate=${language()}`, { signal });
  }

  /** @returns {Promise<Wire.Timeline>} */
  timeline() {
    return this.#ask("timeline");
  }

  /**
   * @param {number | null} decision Null for the viewer's first.
   * @param {AbortSignal} signal
   * @returns {Promise<Wire.Options>}
   */
  options(decision, signal) {
    return this.#ask(decision ? `options?decision=${decision}` : "options", { signal });
  }

  /**
   * @param {Wire.Command} command
   * @returns {Promise<Wire.Preview>}
   */
  preview(command) {
    return this.#ask("previews", { json: { command } });
  }

  /**
   * @param {Wire.Command} command
   * @param {Omit<Wire.Schemas["Envelope"], "command">} guard With a real table's dice and cards, if any.
   * @returns {Promise<Wire.Schemas["Played"]>}
   */
  play(command, guard) {
    return this.#ask("commands", { json: { command, ...guard, idempotency_key: randomKey() } });
  }

  /**
   * @param {Wire.NewPlayer} player
   * @returns {Promise<Wire.Joined>}
   */
  join(player) {
    return this.#ask("players", { json: { ...player, entropy: randomKey() }, once: true });
  }

  /**
   * @param {Wire.NewFork} fork
   * @returns {Promise<Wire.Created>}
   */
  fork(fork) {
    return this.#ask("forks", { json: fork, once: true });
  }

  /** A game that is already gone, as when an answer was lost, counts as deleted. */
  async remove() {
    await request(this.path, { token: this.token, method: "DELETE" }).catch((error) => {
      if (!(error instanceof Refused && error.status === 404)) throw error;
    });
  }

  async log() {
    return (await request(`${this.path}/log`, { token: this.token })).blob();
  }
}
