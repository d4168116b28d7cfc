// The page's own words. Narration and refusals come from the service, already in the right language.

import { alerting } from "../alerts/words.js";
import { analysis } from "../analysis/words.js";
import { editor } from "../editor/words.js";
import { hosting } from "../hosting/words.js";
import { learning } from "../learn/words.js";
import { recall, remember } from "../page/memory.js";
import { referee } from "../referee/words.js";
import { clubs } from "./clubs.js";
import { lobby } from "./lobby.js";
import { playing } from "./playing.js";
import { screen } from "./screen.js";
import { seats } from "./seats.js";
import { watching } from "./watching.js";

const WORDS = {
  ...lobby,
  ...watching,
  ...playing,
  ...screen,
  ...seats,
  ...clubs,
  ...hosting,
  ...referee,
  ...editor,
  ...learning,
  ...alerting,
  ...analysis,
};

/** @typedef {keyof typeof WORDS} Key */
/**
 * What follows `Prefix.` in the keys that begin so.
 * @template {string} Prefix
 * @typedef {Key extends infer K ? (K extends `${Prefix}.${infer Rest}` ? Rest : never) : never} Suffix
 */

const preferred = navigator.languages.find((tag) => /^(en|fr)\b/.test(tag)) ?? "en";
/** @type {"en" | "fr"} */
let spoken = recall("language", preferred).startsWith("fr") ? "fr" : "en";

export const language = () => spoken;

/** @param {"en" | "fr"} chosen */
export function setLanguage(chosen) {
  spoken = chosen;
  remember("language", chosen);
}

/**
 * The words for a key that comes from the service, which may be newer than this page.
 * @param {string} key
 */
export function lookUp(key) {
  return /** @type {Record<string, string[]>} */ (WORDS)[key]?.[spoken === "fr" ? 1 : 0];
}

/**
 * @param {Key} key
 * @param {Record<string, string | number>} [values] For the `{names}` in the text.
 */
export function t(key, values = {}) {
  return (lookUp(key) ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * @param {Suffix<"count">} thing
 * @param {number} amount
 */
export function count(thing, amount) {
  const [one, many] = t(`count.${thing}`).split("|");
  return `${amount}\u00a0${new Intl.PluralRules(spoken).select(amount) === "one" ? one : many}`;
}

/** @param {string} text French sets spaces around some punctuation, where a line must not break. */
export const unbroken = (text) => text.replace(/ (?=[!?:;»])|(?<=«) /g, "\u00a0");

/** @param {Wire.Text} text A pack's words. */
export const say = (text) => (spoken === "fr" && text.fr ? unbroken(text.fr) : text.en);

/** @param {number} value */
export const number = (value) => value.toLocaleString(spoken, { maximumFractionDigits: 1 });

/** @param {number} chance What is not certain never rounds to certainty. */
export function percent(chance) {
  const shown = (/** @type {number} */ value) => value.toLocaleString(spoken, { style: "percent" });
  if (chance > 0 && chance < 0.005) return `<${shown(0.01)}`;
  return chance < 1 - 1e-9 && chance >= 0.995 ? `>${shown(0.99)}` : shown(chance);
}

/** @param {string[]} names */
export const list = (names) => new Intl.ListFormat(spoken).format(names);

/** @param {number} time */
export function ago(time) {
  const minutes = Math.max(0, Math.floor((Date.now() - time) / 60_000));
  const format = new Intl.RelativeTimeFormat(spoken, { numeric: "auto" });
  if (minutes < 60) return format.format(-minutes, minutes ? "minute" : "second");
  return minutes < 1440
    ? format.format(-Math.floor(minutes / 60), "hour")
    : format.format(-Math.floor(minutes / 1440), "day");
}
