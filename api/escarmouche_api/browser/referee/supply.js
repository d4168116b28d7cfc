// The dice and cards that a command is waiting for, at a real table.
//
// The service appends nothing until it has them all, so until then each can be changed. The tab remembers them.

import { recall, remember } from "../page/memory.js";
import { Refused } from "../service/http.js";
import { GameRoutes } from "../service/routes.js";
import { language, t } from "../words/words.js";

/**
 * One `chance_needed`: what is needed, and what would have happened before it.
 * @typedef {object} Need
 * @property {NonNullable<Wire.Problem["needed"]>} needed
 * @property {readonly Wire.Event[]} events
 * @property {readonly string[]} narration
 * @property {string} language
 * @property {number} seq The state of the game that it was worked out on.
 */

/** @typedef {{ command: Wire.Command, decision?: number, token: string | null }} Order */

/**
 * @typedef {object} Kept
 * @property {string | null} reader The token that the tab follows the game with: another seat sees none of this.
 * @property {Order | null} order
 * @property {Need[]} needs All but the last have been answered.
 * @property {Record<string, (number | string)[]>} typed Faces, or one card, by command and need.
 */

/** If one of these changes, the same faces could fall to other rolls. */
const TABLE = /** @type {const} */ (["fighters", "hostiles", "sentinels", "objectives", "deck"]);

export class Supply {
  #game;
  /** @type {Kept} */
  #kept;
  sending = false;

  /** @param {import("../game/game.js").Game} game */
  constructor(game) {
    this.#game = game;
    const { id, token } = game.routes;
    const empty = { reader: token, order: null, needs: [], typed: {} };
    const kept = recall(`supply.${id}`, /** @type {Kept} */ (empty), "sessionStorage");
    this.#kept = kept.reader === token ? kept : empty;
  }

  /** @param {Partial<Kept>} change */
  #keep(change) {
    remember(`supply.${this.#game.routes.id}`, Object.assign(this.#kept, change), "sessionStorage");
  }

  get order() {
    return this.#kept.order;
  }

  get needs() {
    return this.#kept.needs;
  }

  /**
   * Take over a command that was refused, if all that it lacks is chance.
   * @param {unknown} refusal
   * @param {Order} order
   */
  begin(refusal, order) {
    const need = needIn(refusal, this.#game.latest.seq);
    this.#keep({ order, needs: [need] });
    this.#game.rejoin();
  }

  /** Whether the game has moved on from the table that the command was given on. */
  get outdated() {
    const { moments, latest } = this.#game;
    const { decision } = this.order ?? {};
    const then = moments[this.#game.indexOf(this.needs[0]?.seq ?? 0)]?.view;
    const open = decision ? latest.view.pending.some(({ id }) => id === decision) : then === latest.view;
    return !open || TABLE.some((part) => then?.[part] !== latest.view[part]);
  }

  /** @param {number} step */
  #key(step) {
    return JSON.stringify([this.order?.decision, this.order?.command, step, this.needs[step]?.needed]);
  }

  /** What has been entered for a need. It comes back whenever the same command has the same need again. */
  typed(step = this.needs.length - 1) {
    return this.#kept.typed[this.#key(step)] ?? [];
  }

  /** @param {(number | string)[]} entered */
  type(entered) {
    this.#keep({ typed: { ...this.#kept.typed, [this.#key(this.needs.length - 1)]: entered } });
  }

  /** Go back to the need before, or from the first to the decision. */
  back() {
    this.#keep(this.needs.length > 1 ? { needs: this.needs.slice(0, -1) } : { order: null, needs: [] });
    this.#game.rejoin();
  }

  drop() {
    this.#keep({ order: null, needs: [] });
  }

  /**
   * Send all that has been entered. The command is then played, or has one more need.
   * @param {boolean} rollRest
   */
  async send(rollRest) {
    const { order, needs } = this;
    const { seq } = this.#game.latest;
    // A card that was only picked is not the one to go with a request that the service draw.
    const steps = needs.length - (rollRest && needs.at(-1)?.needed.kind === "card" ? 1 : 0);
    this.sending = true;
    try {
      await this.#play(steps, seq, rollRest);
      if (this.order === order) this.drop();
      if (!this.order) this.#keep({ typed: {} });
    } catch (refusal) {
      const need = needIn(refusal, seq);
      if (this.order !== order) throw new Error(t("pad.outdated"));
      this.#keep({ needs: [...needs, need] });
      this.#game.rejoin();
    } finally {
      this.sending = false;
    }
  }

  /** Have the latest need told in the reader's language. The same lists on the same state cannot play anything. */
  async translate() {
    const { needs } = this;
    const need = needs.at(-1);
    if (!need || need.language === language()) return;
    const told = await this.#play(needs.length - 1, need.seq, false).catch((error) =>
      needIn(error, need.seq),
    );
    if (this.needs === needs && "needed" in told) this.#keep({ needs: needs.with(-1, told) });
  }

  /**
   * @param {number} steps How many of the needs to answer.
   * @param {number} seq
   * @param {boolean} rollRest
   */
  #play(steps, seq, rollRest) {
    const { command, decision, token } = /** @type {Order} */ (this.order);
    const entered = this.needs.slice(0, steps).flatMap((_, step) => this.typed(step));
    return new GameRoutes(this.#game.routes.id, token).play(command, {
      decision,
      expected_seq: seq,
      dice: entered.filter((face) => typeof face === "number"),
      cards: entered.filter((card) => typeof card === "string"),
      roll_rest: rollRest,
    });
  }
}

/**
 * Any other refusal is thrown again.
 * @param {unknown} refusal
 * @param {number} seq
 * @returns {Need}
 */
function needIn(refusal, seq) {
  const { needed, events, narration } = refusal instanceof Refused ? refusal.problem : {};
  if (!needed) throw refusal;
  return { needed, events: events ?? [], narration: narration ?? [], language: language(), seq };
}
