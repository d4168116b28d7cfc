// Opening lessons, and what the browser remembers of them.

import { gameHash } from "../page/links.js";
import { recall, remember } from "../page/memory.js";
import { PACE } from "../seats/sharing.js";
import { keep, keepHost, sit } from "../service/keyring.js";
import { createGame, GameRoutes } from "../service/routes.js";
import { FIRST_GAME, LESSONS } from "./lessons.js";
import { seatOf } from "./progress.js";

/** @typedef {import("./lessons.js").Lesson} Lesson */

/**
 * The lesson that a game was opened for, and both seats' tokens.
 * @param {string} game
 */
export function lessonIn(game) {
  const kept = recall(`lesson.${game}`, { id: "", tokens: /** @type {string[]} */ ([]) });
  const lesson = LESSONS.find(({ id }) => id === kept.id);
  return lesson && { lesson, tokens: kept.tokens };
}

export const passed = () => recall("lessons", /** @type {string[]} */ ([]));

/** @param {Lesson} lesson */
export const pass = ({ id }) => remember("lessons", [...new Set([...passed(), id])]);

/**
 * Each command is sent only if nothing else has happened since the one before.
 * @param {GameRoutes} routes
 * @param {Wire.Command[]} commands
 * @param {number} seq
 */
export async function perform(routes, commands, seq) {
  let latest = seq;
  for (const command of commands) latest = (await routes.play(command, { expected_seq: latest })).seq;
  return latest;
}

/**
 * An undo would not bring the scripted dice back, so trying a step again takes a new game.
 * @param {Lesson} lesson
 * @param {number} [from] The index of the step to start at.
 * @returns {Promise<string>} The address of the game.
 */
export async function openLesson(lesson, from = 0) {
  const { id, seat_tokens } = await createGame(lesson.game);
  const tokens = (seat_tokens ?? []).map((token) => token ?? "");
  const routes = (/** @type {number} */ seat) => new GameRoutes(id, tokens[seat] ?? null);
  let seq = from && (await routes(0).view()).seq;
  for (const step of lesson.steps.slice(0, from))
    seq = await perform(routes(seatOf(step)), step.commands, seq);
  remember(`lesson.${id}`, { id: lesson.id, tokens });
  sit(id, tokens[0] ?? "");
  keep(id, { removed: true });
  return gameHash(id);
}

/** @returns {Promise<string>} The address of the game. */
export async function openFirstGame() {
  const created = await createGame({ ...FIRST_GAME, pace: PACE.playing });
  keepHost(created);
  sit(created.id, created.seat_tokens?.[0] ?? "");
  return gameHash(created.id);
}
