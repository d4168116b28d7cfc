// A request of another player's: all that it would do, and the two answers.

import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { sentences } from "../panels/chronicle.js";
import { correctionMarks } from "../referee/correcting.js";
import { count, t } from "../words/words.js";
import { asking } from "./asking.js";
import { offer } from "./choices.js";
import { describeImprovisation } from "./improvise.js";

/** @param {import("../game/game.js").Moment} moment One that the chronicle passes over is still told. */
function describeStep(moment) {
  const ending = moment.events.findIndex(({ type }) => type === "activation_ended");
  const told = sentences(moment, ({ type }) => type !== "dice_rolled");
  return told || moment.narration?.[ending] || t("vote.step");
}

/**
 * An undo takes back the moves that led here and not there. One into an undone stretch also brings some back.
 * @param {import("../game/game.js").Game} game
 * @param {string} name
 * @param {number} target The index of the moment to return to.
 */
function describeUndo(game, name, target) {
  const moves = new Set(game.timeline?.points.flatMap(({ kind, seq }) => (kind === "play" ? [seq] : [])));
  const movesTo = (/** @type {number} */ index) =>
    [...game.lineage(index)].filter(({ seq }) => moves.has(seq)).reverse();
  const [now, then] = [movesTo(game.index), movesTo(target)];
  /**
   * @param {"vote.undo" | "vote.redo"} request
   * @param {import("../game/game.js").Moment[]} moments
   */
  const told = (request, moments) =>
    moments.length
      ? [
          h("p", {}, t(request, { name, steps: count("steps", moments.length) })),
          h(
            "ol.steps",
            {},
            moments.map((moment) => h("li", {}, describeStep(moment))),
          ),
        ]
      : [];
  const lost = now.filter((moment) => !then.includes(moment));
  const restored = then.filter((moment) => !now.includes(moment));
  return [
    ...told("vote.undo", lost),
    ...told("vote.redo", restored),
    h("button.quiet", { click: () => game.go(target) }, icon("eye"), t("vote.look")),
  ];
}

/**
 * The service's own sentence says what would change, and why.
 * @param {import("../game/game.js").Game} game
 */
function describeCorrection(game) {
  const asks = (/** @type {Wire.Event} */ { type }) => type === "correction_requested";
  const request = [...game.lineage()].find(({ events }) => events.some(asks));
  return [h("p", {}, request ? sentences(request, asks) : "")];
}

/**
 * @param {import("./turn.js").Turn} turn
 * @param {Wire.Asked<"vote">} decision
 */
export function vote(turn, { by, to_seq, improvisation, correction }) {
  const { game } = turn;
  const name = game.player(by);
  const request = improvisation
    ? [h("p", {}, t("vote.improvise", { name })), ...describeImprovisation(game, improvisation)]
    : correction
      ? describeCorrection(game)
      : describeUndo(game, name, game.indexOf(to_seq ?? 0));
  const { buttons, commit } = offer(
    turn,
    [
      { command: { type: "vote", accept: true }, label: [icon("check"), t("vote.accept")] },
      { command: { type: "vote", accept: false }, label: [icon("close"), t("vote.refuse")] },
    ],
    () => correctionMarks(turn.view, correction ?? {}),
  );
  return asking(t("ask.vote"), request, h("div.answers", {}, buttons), commit);
}
