import { follow } from "../service/feed.js";
import { Refused } from "../service/http.js";
import { sit, sitAgain, tokensFor } from "../service/keyring.js";
import { patched } from "../service/patch.js";
import { GameRoutes } from "../service/routes.js";
import { t } from "../words/words.js";
import { combatantOf, nameOf } from "./figures.js";

/**
 * The end of one command: what happened, and the view that it left.
 * @typedef {Pick<Wire.Update, "seq" | "commit" | "events" | "narration"> & { view: Wire.View }} Moment
 */

/** Milliseconds between two drawings of a live game, at least. */
const REST = 120;

/** A whole game, from its first command to the live one, and the moment that is being looked at. */
export class Game {
  /** @type {Moment[]} */
  moments = [];
  /** @type {Wire.Timeline | null} */
  timeline = null;
  /** The seqs of the commands that were taken back. */
  undone = new Set();
  /** Null until the socket first answers. @type {boolean | null} */
  connected = null;
  /** The index of the moment replayed, or null to keep up with the game. @type {number | null} */
  #cursor = null;
  #resting = false;
  onChange = () => {};

  /**
   * @param {GameRoutes} routes
   * @param {Wire.NamedPack} pack
   */
  constructor(routes, { pack }) {
    this.routes = routes;
    this.pack = pack;
  }

  /**
   * Load a game with the best of this browser's tokens that still opens it.
   * @param {string} id
   * @returns {Promise<Game>}
   */
  static async open(id) {
    for (const token of tokensFor(id)) {
      const routes = new GameRoutes(id, token);
      try {
        const game = new Game(routes, await routes.pack());
        await game.#load();
        // An invitation that is followed again, once the table is full, leads back to one's seat.
        if (game.view.status !== "lobby" && sitAgain(id)) return Game.open(id);
        if (token && game.view.seat !== null) sit(id, token);
        return game;
      } catch (error) {
        if (!(token && error instanceof Refused && error.status === 401)) throw error;
      }
    }
    throw new Error(t("error.unreachable"));
  }

  async #load() {
    for (let after = 0, head = 1; after < head; after = this.latest.seq) {
      const page = await this.routes.updates(after);
      for (const update of page.updates) this.#append(update);
      head = page.seq;
    }
    await this.#chart();
  }

  /** @param {Wire.Update} update */
  #append({ seq, commit, events, narration, patch }) {
    const view = /** @type {Wire.View} */ (patched(this.moments.at(-1)?.view, patch));
    this.moments.push({ seq, commit, events, narration, view });
  }

  async #chart() {
    const timeline = await this.routes.timeline();
    if (timeline.seq < (this.timeline?.seq ?? 0)) return;
    this.timeline = timeline;
    this.undone = new Set(timeline.points.filter((point) => point.undone).map((point) => point.seq));
    this.onChange();
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => void} reopen Called when what was loaded no longer holds.
   */
  follow(signal, reopen) {
    follow(
      this.routes,
      {
        cursor: () => this.latest,
        update: (update) => {
          if (update.seq <= this.latest.seq) return;
          this.#append(update);
          this.#tell();
          const charted = update.events.some(({ type }) =>
            ["undone", "round_started", "game_finished"].includes(type),
          );
          // The marks on the scrubber can wait for the next round if this request is lost.
          if (charted) this.#chart().catch(() => {});
        },
        connection: (connected) => {
          if (connected === this.connected) return;
          this.connected = connected;
          this.onChange();
        },
        restart: reopen,
        refused: () => setTimeout(() => signal.aborted || reopen(), 1000),
      },
      signal,
    );
  }

  /** Updates that come in a rush are told together, so that drawing them cannot fall behind. */
  #tell() {
    if (this.#resting) return;
    const told = this.moments.length;
    this.onChange();
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      if (this.moments.length > told) this.#tell();
    }, REST);
  }

  get latest() {
    return /** @type {Moment} */ (this.moments.at(-1));
  }

  get live() {
    return this.#cursor === null;
  }

  get index() {
    return this.#cursor ?? this.moments.length - 1;
  }

  get moment() {
    return this.moments[this.index] ?? this.latest;
  }

  get view() {
    return this.moment.view;
  }

  /** @param {number} index Going to the last moment, or past it, rejoins the game. */
  go(index) {
    this.#cursor = index >= this.moments.length - 1 ? null : Math.max(0, index);
    this.onChange();
  }

  /**
   * The latest event of some sort that led to the moment on show.
   * @param {(event: Wire.Event) => boolean} wanted
   */
  lastEvent(wanted) {
    for (let index = this.index; index >= 0; index--) {
      const events = this.moments[index]?.events ?? [];
      const found = events.findLast(wanted);
      if (found) return found;
      const undone = events.find((event) => event.type === "undone");
      if (undone) index = Math.min(index, this.indexOf(undone.to_seq) + 1);
    }
    return undefined;
  }

  /** @param {number} seq */
  indexOf(seq) {
    const index = this.moments.findIndex((moment) => moment.seq >= seq);
    return index < 0 ? this.moments.length - 1 : index;
  }

  /**
   * @param {string} id
   * @param {Wire.View} [view]
   */
  name(id, view = this.view) {
    const figure = combatantOf(view, id);
    if (figure) return nameOf(this.pack, figure);
    return `${t(Object.hasOwn(view.sentinels, id) ? "sentinel" : "objective")} ${id}`;
  }
}
