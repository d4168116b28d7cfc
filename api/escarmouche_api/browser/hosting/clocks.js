// A seat's clocks, and what happens when they run out.

import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { serviceTime } from "../service/http.js";
import { t } from "../words/words.js";

/** @typedef {NonNullable<Wire.View["settings"]["clock"]>} Clock */

/** @param {number} left Whole seconds. */
function face(left) {
  const [hours, minutes, seconds] = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60];
  const padded = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return hours ? `${hours} h ${padded(minutes)}` : `${minutes}:${padded(seconds)}`;
}

/** @param {number} seconds As in "1 h 30 min". */
export function duration(seconds) {
  const whole = Math.ceil(seconds);
  const parts = { h: Math.floor(whole / 3600), min: Math.floor(whole / 60) % 60, s: whole % 60 };
  return Object.entries(parts)
    .flatMap(([unit, amount]) => (amount ? [`${amount}\u00a0${unit}`] : []))
    .join(" ");
}

/** @param {Clock} clock */
const limitsEach = ({ seconds, total }) => total === null || seconds < total;

/** @param {string} moment */
const secondsTo = (moment) => (Date.parse(moment) - serviceTime()) / 1000;

/**
 * @param {"decision" | "total"} kind
 * @param {number} seconds
 * @param {boolean} running
 */
function dial(kind, seconds, running) {
  const left = Math.max(0, Math.ceil(seconds));
  const label = t(`clock.${kind}`);
  return h(
    `span.clock.${kind}-time`,
    {
      role: "timer",
      title: label,
      "aria-label": label,
      class: running ? (left <= 10 ? "urgent" : null) : "stopped",
    },
    icon(kind === "total" ? "hourglass" : running ? "clock" : "pause"),
    face(left),
  );
}

/**
 * The clock that will run out first, and the seat's total. A voter's turn waits, so theirs is the vote's.
 * @param {Wire.View} view
 * @param {number} seat
 * @param {number} lag The seconds by which the view trails the game.
 */
export function clocksOf({ settings: { clock }, pending, players, status }, seat, lag) {
  const player = players.find((other) => other.seat === seat);
  if (!clock || !player || status === "lobby" || status === "finished") return [];
  const own = pending.filter((decision) => decision.seat === seat);
  const running = own.flatMap(({ deadline }) => (deadline ? [secondsTo(deadline) + lag] : []));
  const stopped = own.flatMap(({ time_left }) => time_left ?? []);
  const shown = running.length ? running : stopped;
  const { time_left: total, since } = player;
  const voting = running.length > 0 && !since;
  return [
    shown.length > 0 &&
      (limitsEach(clock) || voting) &&
      dial("decision", Math.min(...shown), running.length > 0),
    total !== null && dial("total", total + (since ? Math.min(0, secondsTo(since) + lag) : 0), !!since),
  ];
}

/** @param {Clock} clock What a player agrees to by sitting down. */
export function clockTerms(clock) {
  const { seconds, timeouts, total } = clock;
  const each = t(timeouts > 1 ? "clock.terms" : "clock.terms.once", { time: duration(seconds), timeouts });
  const whole = total !== null && t("clock.terms.total", { time: duration(total) });
  return [limitsEach(clock) && each, whole].filter(Boolean).join(" ");
}

/** @param {Wire.View} view It stands from a timeout until the viewer next answers. */
export function forfeitWarning({ settings: { clock }, players, sides, seat, result, imported }) {
  const player = players.find((other) => other.seat === seat);
  if (!clock || !player?.timeouts || result || imported || sides[player.seat]?.resigned) return null;
  const left = clock.timeouts - player.timeouts;
  if (left < 1 || player.time_left === 0) return t("clock.missed.all");
  return left > 1 ? t("clock.missed", { left }) : t("clock.missed.last");
}

/**
 * @param {number} seconds Zero for no limit, as for `total`.
 * @param {number} total
 * @returns {Clock | null}
 */
export const clockOf = (seconds, total) =>
  seconds || total ? { seconds: seconds || total, timeouts: 3, total: total || null } : null;
