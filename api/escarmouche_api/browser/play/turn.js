import { complain } from "../page/dialogs.js";

/**
 * What a player has prepared for a decision. It outlives the controls, which a vote, a look at an earlier
 * moment or a change of language takes away.
 * @typedef {object} Draft
 * @property {{ for: Wire.View["fighters"], options: Wire.Options }} [offered]
 * @property {import("./plan.js").Plan} [plan]
 * @property {boolean} [improvising] The form was open, and it was not the player who closed it.
 * @property {Map<string, Wire.Point>} [places]
 */

/** @type {WeakMap<import("../game/game.js").Game, Map<number, Draft>>} */
const drafts = new WeakMap();

/**
 * @param {import("../game/game.js").Game} game
 * @param {number} decision
 */
function draftOf(game, decision) {
  const kept = drafts.get(game) ?? new Map();
  const open = new Map(game.latest.view.pending.map(({ id }) => [id, kept.get(id) ?? {}]));
  drafts.set(game, open);
  return /** @type {Draft} */ (open.get(decision) ?? {});
}

/**
 * What a command would do. If the service could not be asked, it is `unjudged`, and not `legal`.
 * @typedef {Wire.Preview & { unjudged?: boolean }} Verdict
 */

/** One decision of the viewer's, for as long as its controls are on show. */
export class Turn {
  /** @type {Map<string, Promise<Verdict>>} */
  #previews = new Map();
  #sent = false;

  /**
   * @param {import("../game/game.js").Game} game
   * @param {import("../board/board.js").Board} board
   * @param {Wire.Decision} decision
   * @param {Wire.Options} options
   * @param {AbortSignal} signal Aborts when the controls are taken away.
   */
  constructor(game, board, decision, options, signal) {
    this.game = game;
    this.view = game.view;
    this.board = board;
    this.decision = decision;
    this.options = options;
    this.signal = signal;
    this.draft = draftOf(game, decision.id);
  }

  /**
   * @param {import("../game/game.js").Game} game
   * @param {import("../board/board.js").Board} board
   * @param {Wire.Decision} decision
   * @param {AbortSignal} signal
   * @returns {Promise<Turn | null>} Null if the decision has been closed meanwhile.
   */
  static async begin(game, board, decision, signal) {
    const draft = draftOf(game, decision.id);
    const { fighters } = game.view;
    const voting = decision.kind === "vote";
    if (draft.offered?.for !== fighters) {
      const [options] = await Promise.all([
        game.routesOf(decision.seat).options(voting ? decision.id : null, signal),
        voting && game.chart(),
      ]);
      if (options.decision?.id !== decision.id) return null;
      draft.offered = { for: fighters, options };
    }
    return signal.aborted ? null : new Turn(game, board, decision, draft.offered.options, signal);
  }

  /**
   * Answer the decision. A second click, before the answer shows, does nothing.
   * @param {Wire.Command} command
   * @returns {Promise<boolean>} Whether the service accepted.
   */
  async send(command) {
    if (this.#sent || this.signal.aborted) return false;
    this.#sent = true;
    try {
      return !!(await this.game.send(command, this.decision)).commit;
    } catch (error) {
      this.#sent = false;
      complain(error);
      return false;
    }
  }

  /**
   * @param {Wire.Command} command One that stays unjudged is asked about again next time.
   * @returns {Promise<Verdict>}
   */
  preview(command) {
    const key = JSON.stringify(command);
    const preview =
      this.#previews.get(key) ??
      this.game
        .routesOf(this.decision.seat)
        .preview(command)
        .catch((/** @type {Error} */ error) => {
          this.#previews.delete(key);
          const nothing = { rule: null, route: null, aim: null, odds: null, reactions: [], abilities: [] };
          return {
            ...nothing,
            risk: null,
            risk_if_opposed: null,
            legal: false,
            unjudged: true,
            detail: error.message,
          };
        });
    this.#previews.set(key, preview);
    return preview;
  }
}
