import { language } from "../words/words.js";
import { helpAllowed } from "./allowed.js";

/** @typedef {import("../game/game.js").Game} Game */

/**
 * Something that the review says of the moment at `index`: the one before a mistake, or after a swing.
 * @typedef {{ index: number } & ({ mistake: Wire.Misplay } | { swing: Wire.TurningPoint, turning: boolean })} Remark
 */

/** Milliseconds between two polls, and that a finished game is on show before its review is asked for. */
const POLL = 1000;

/** @type {WeakMap<Game, Reviewing>} */
const kept = new WeakMap();

/** A game's review, as far as it has come. It outlives a change of language. */
export class Reviewing {
  /** The latest, which a running game may have left behind. @type {Wire.Review | null} */
  #review = null;
  /** From 0 to 1 while the service is at work. @type {number | null} */
  progress = null;
  /** @type {string | null} */
  failure = null;
  /** Told when the visitor chooses a moment of the review. */
  onShow = () => {};
  /** The seq and the language that were last asked about. */
  #asked = "";
  #screen = AbortSignal.abort();
  #news = new EventTarget();

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {Game} game */
  static of(game) {
    const reviewing = kept.get(game) ?? new Reviewing(game);
    kept.set(game, reviewing);
    return reviewing;
  }

  /** An undo can reopen a game, and close its review. */
  get review() {
    return helpAllowed(this.game) ? this.#review : null;
  }

  /** Whether the review is of a whole game, and so knows every briefing. */
  get final() {
    const { seq, view } = this.game.latest;
    return this.review?.seq === seq && !!view.result;
  }

  /** In order of play, without what has been undone since. @returns {Remark[]} */
  get remarks() {
    const { review, game } = this;
    if (!review) return [];
    const stands = (/** @type {{ until: number }} */ { until }) => !game.undone.has(until);
    const swings = [...review.turning_points, ...review.sides.flatMap(({ best, worst }) => [best, worst])]
      .filter((swing) => !!swing)
      .filter((swing, place, all) => all.findIndex(({ until }) => until === swing.until) === place);
    return [
      ...review.mistakes.filter(stands).map((mistake) => ({ index: game.indexOf(mistake.at), mistake })),
      ...swings.filter(stands).map((swing) => ({
        index: game.indexOf(swing.until),
        swing,
        turning: review.turning_points.includes(swing),
      })),
    ].sort((a, b) => a.index - b.index);
  }

  /**
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  on(listener, signal) {
    this.#news.addEventListener("change", () => listener(), { signal });
  }

  /** @param {number} index */
  show(index) {
    this.game.go(index);
    this.onShow();
  }

  /**
   * While a screen lasts, review the game as soon as it is over. Someone who only passes through costs nothing.
   * @param {AbortSignal} signal
   */
  attend(signal) {
    const wanted = this.#review || this.progress !== null;
    this.#screen = signal;
    this.#asked = "";
    this.progress = null;
    let timer = 0;
    const check = () => {
      if (timer || !this.game.latest.view.result || this.#asked === this.#subject) return;
      timer = setTimeout(() => {
        timer = 0;
        if (this.game.latest.view.result) this.request();
      }, POLL);
    };
    this.game.on("change", check, signal);
    this.game.on("reconnect", () => this.failure && this.request(), signal);
    signal.addEventListener("abort", () => clearTimeout(timer));
    if (wanted) this.request();
    else check();
  }

  get #subject() {
    return `${this.game.latest.seq} ${language()}`;
  }

  async request() {
    const signal = this.#screen;
    const known = this.#asked === this.#subject && !this.failure;
    if (signal.aborted || this.progress !== null || known || !helpAllowed(this.game)) return;
    this.failure = null;
    this.#tell(0);
    try {
      for (;;) {
        this.#asked = this.#subject;
        const answer = await this.game.routes.review(signal);
        if ("points" in answer) {
          this.#review = answer;
          break;
        }
        this.#tell(answer.progress);
        await new Promise((wake) => setTimeout(wake, POLL));
      }
    } catch (error) {
      if (signal.aborted) return;
      this.failure = /** @type {Error} */ (error).message;
    }
    if (!signal.aborted) this.#tell(null);
  }

  /** @param {number | null} progress */
  #tell(progress) {
    this.progress = progress;
    this.#news.dispatchEvent(new Event("change"));
  }
}
