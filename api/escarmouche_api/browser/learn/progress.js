// How far a lesson has come. It is read from the game's history, so a reload or a second tab loses nothing.

import { apart } from "../board/shapes.js";

/** @typedef {import("./lessons.js").Step} Step */
/** @typedef {import("../game/game.js").Moment} Moment */

/** What makes two commands the same for a lesson. The route and the weapon are the learner's own affair. */
const TELLING = ["type", "fighter", "target", "spell", "objective", "reaction", "sentinel"];

/**
 * The command that an event comes of, if it is the first to show one.
 * @param {Wire.Event} event
 * @returns {Wire.Command | undefined}
 */
function cause(event) {
  switch (event.type) {
    case "fighter_activated":
      return { type: "activate", fighter: event.fighter };
    case "order_issued":
      return event.order;
    case "activation_ended":
      return { type: "end_activation" };
    case "reaction_taken":
      return { type: "react", fighter: event.fighter, reaction: event.reaction };
    case "reactions_declined":
      return { type: "decline" };
    case "figure_moved":
      return { type: "move_sentinel", sentinel: event.figure };
    default:
      return undefined;
  }
}

/**
 * @param {Moment} moment
 * @param {Step} step
 * @param {Record<string, unknown>} wanted
 */
function follows({ events, view }, { ring, term }, wanted) {
  /** @type {Record<string, unknown> | undefined} */
  const given = events.map(cause).find(Boolean);
  const move = events.findLast((event) => event.type === "figure_moved");
  const mover = move && view.fighters[move.figure];
  const terms = events.flatMap((event) => (event.type === "dice_rolled" ? event.pool : []));
  return (
    TELLING.every((field) => given?.[field] === wanted[field]) &&
    (!ring || (!!mover && apart(mover.at, ring) <= ring.radius + 0.2)) &&
    (!term || terms.some(({ rule }) => rule === term))
  );
}

/**
 * @typedef {object} Progress
 * @property {number} index Of the step in hand; the number of steps once all are done.
 * @property {Wire.Command[]} left What remains of that step.
 * @property {boolean} astray The game has left the script, at that step.
 */

/**
 * @param {Step[]} steps
 * @param {Moment[]} moments
 * @returns {Progress}
 */
export function progressOf(steps, moments) {
  const answers = moments.filter(({ events }) => events.some(({ type }) => type === "decision_answered"));
  const awaited = moments.at(-1)?.view.pending[0]?.seat;
  for (const [index, step] of steps.entries()) {
    for (const [done, command] of step.commands.entries()) {
      const answer = answers.shift();
      if (answer && follows(answer, step, command)) continue;
      return { index, left: step.commands.slice(done), astray: !!answer || awaited !== seatOf(step) };
    }
  }
  return { index: steps.length, left: [], astray: false };
}

/** @param {Step} step */
export const seatOf = (step) => (step.tutor ? 1 : 0);
