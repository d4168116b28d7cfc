// A correction while it is being written. The tab remembers it until it has taken effect, or is given up.

import { figureOf } from "../game/figures.js";
import { recall, remember } from "../page/memory.js";

/** @typedef {Omit<Wire.Order<"correct">, "type" | "reason" | "figure" | "seat">} Changes */

/**
 * @typedef {object} Written
 * @property {boolean} open
 * @property {string} subject A figure's id, or `score N` for seat N: no id has a space.
 * @property {[subject: string, changes: Changes][]} changes Kept for each, though a correction has one subject.
 * @property {string} reason
 * @property {number} sent The seq of the game when it was last sent, or zero.
 */

/** @type {Written} */
const BLANK = { open: false, subject: "", changes: [], reason: "", sent: 0 };

export const scoreOf = (/** @type {number} */ seat) => `score ${seat}`;

export class Amendment {
  #game;
  #name;
  /** @type {Written} */
  written;

  /** @param {import("../game/game.js").Game} game */
  constructor(game) {
    this.#game = game;
    this.#name = `correction.${game.routes.id}`;
    this.written = recall(this.#name, BLANK, "sessionStorage");
  }

  /** @param {Partial<Written>} change */
  write(change) {
    this.written = { ...this.written, ...change };
    remember(this.#name, this.written, "sessionStorage");
  }

  /** One that was voted down comes back, to be mended. */
  open() {
    const { sent, reason } = this.written;
    const same = (/** @type {Wire.Event} */ event) =>
      event.type === "corrected" && event.correction.reason === reason.trim();
    const done = sent > 0 && this.#game.moments.some(({ seq, events }) => seq > sent && events.some(same));
    this.write({ ...(done && BLANK), open: true });
    this.#game.rejoin();
  }

  discard() {
    this.write(BLANK);
    this.#game.rejoin();
  }

  /** @returns {(Wire.Figure & Partial<Wire.Fighter>) | undefined} */
  get figure() {
    return figureOf(this.#game.view, this.written.subject);
  }

  get side() {
    return this.#game.view.sides.find(({ seat }) => scoreOf(seat) === this.written.subject);
  }

  /** @returns {Changes} */
  get changes() {
    return new Map(this.written.changes).get(this.written.subject) ?? {};
  }

  /** @param {Changes} change */
  change(change) {
    const { changes, subject } = this.written;
    this.write({ changes: [...new Map(changes).set(subject, { ...this.changes, ...change })] });
  }

  /** @returns {Changes} What would differ from the game. Of the slain, only the health and the killer count. */
  get differences() {
    const { figure, side, changes } = this;
    if (!figure) return side && (changes.score ?? side.score) !== side.score ? { score: changes.score } : {};
    const { at, health = figure.health, slain_by = figure.slain_by } = changes;
    if (health === 0) return figure.health || slain_by !== figure.slain_by ? { health, slain_by } : {};
    const marks = /** @type {const} */ (["health", "reaction", "activated", "gauge"]).filter(
      (name) => (changes[name] ?? figure[name]) !== figure[name],
    );
    const moved = at && (at.x !== figure.at.x || at.y !== figure.at.y);
    return { ...(moved && { at }), ...Object.fromEntries(marks.map((name) => [name, changes[name]])) };
  }

  /** @returns {Wire.Command | null} Null until there is both a difference and a reason. */
  get command() {
    const { differences, figure, side } = this;
    const reason = this.written.reason.trim();
    if (!reason || !Object.keys(differences).length) return null;
    return {
      type: "correct",
      reason,
      ...(figure ? { figure: figure.id } : { seat: side?.seat }),
      ...differences,
    };
  }
}
