import { complain } from "../page/dialogs.js";

/** One decision of the viewer's, for as long as it is open. */
export class Turn {
  /** @type {Map<string, Promise<Wire.Preview>>} */
  #previews = new Map();
  #sent = false;

  /**
   * @param {import("../game/game.js").Game} game
   * @param {import("../board/board.js").Board} board
   * @param {Wire.Decision} decision
   * @param {Wire.Options} options
   * @param {AbortSignal} signal Aborts when the decision is closed.
   */
  constructor(game, board, decision, options, signal) {
    this.game = game;
    this.view = game.view;
    this.board = board;
    this.decision = decision;
    this.options = options;
    this.signal = signal;
  }

  /**
   * Answer the decision. A second click, before the answer shows, does nothing.
   * @param {Wire.Command} command
   * @returns {Promise<boolean>} Whether the service accepted.
   */
  async send(command) {
    if (this.#sent) return false;
    this.#sent = true;
    try {
      await this.game.routes.play(command, this.decision.id);
      return true;
    } catch (error) {
      this.#sent = false;
      complain(error);
      return false;
    }
  }

  /**
   * What a command would do. A preview that cannot be had reads as a refusal, and is asked again next time.
   * @param {Wire.Command} command
   */
  preview(command) {
    const key = JSON.stringify(command);
    const preview =
      this.#previews.get(key) ??
      this.game.routes.preview(command).catch((/** @type {Error} */ error) => {
        this.#previews.delete(key);
        return {
          legal: false,
          rule: null,
          detail: error.message,
          route: null,
          aim: null,
          odds: null,
          reactions: [],
        };
      });
    this.#previews.set(key, preview);
    return preview;
  }
}
