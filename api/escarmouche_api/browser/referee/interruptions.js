// What takes the place of a decision's controls for a while: the pad, a correction, or the curtain.

import { notify } from "../page/dialogs.js";
import { t } from "../words/words.js";
import { correcting, mayCorrect } from "./correcting.js";
import { curtain } from "./curtain.js";
import { pad } from "./pad.js";

/**
 * @typedef {object} Interruption
 * @property {"dice" | "card" | "correction" | "curtain"} kind
 * @property {number | string} step The controls are built again when it changes.
 * @property {(board: import("../board/board.js").Board, signal: AbortSignal) => HTMLElement} controls
 */

/**
 * @param {import("../game/game.js").Game} game
 * @returns {Interruption | undefined}
 */
export function interruption(game) {
  const { supply, amendment, shared, asked, view } = game;
  if (supply.order && supply.outdated) {
    supply.drop();
    // The feed may tell of the command before its own answer does.
    if (!supply.sending) notify(t("pad.outdated"), "problem");
  }
  // Whoever asks for a vote is waiting, so it comes before all else.
  if (asked?.kind === "vote" && asked.id !== supply.order?.decision) return undefined;
  const need = supply.needs.at(-1);
  if (need) {
    const controls = /** @type {Interruption["controls"]} */ (
      (board, signal) => pad(game, board, need, signal)
    );
    // A command from the menu can take the pad over from an order, at the same step.
    const step = JSON.stringify([supply.order?.command, supply.needs.length]);
    return { kind: need.needed.kind, step, controls };
  }
  if (amendment.written.open && mayCorrect(view))
    return { kind: "correction", step: 0, controls: (board, signal) => correcting(game, board, signal) };
  if (shared && asked?.kind === "briefing" && shared.lifted !== asked.id)
    return { kind: "curtain", step: asked.id, controls: () => curtain(game, asked) };
  return undefined;
}
