import { say, t } from "../words/words.js";

/**
 * Hosts choose ids, and `constructor` is a legal one.
 * @template T
 * @param {Record<string, T>} figures
 * @param {string} id
 */
const own = (figures, id) => (Object.hasOwn(figures, id) ? figures[id] : undefined);

/**
 * @param {Wire.View} view
 * @param {string} id
 */
export const combatantOf = (view, id) => own(view.fighters, id) ?? own(view.hostiles, id);

/**
 * @param {Wire.View} view
 * @param {string} id
 * @returns {Wire.Figure | undefined}
 */
export const figureOf = (view, id) =>
  combatantOf(view, id) ?? own(view.sentinels, id) ?? own(view.objectives, id);

/**
 * A name that came from the pack follows the language; one that a player gave stays as it is.
 * @param {Wire.Pack} pack
 * @param {Wire.Fighter | Wire.Hostile} figure
 */
export function nameOf(pack, figure) {
  const entry = ("seat" in figure ? pack.profiles : pack.hostiles)[figure.profile_id ?? ""];
  const [, stem, count = ""] = /^(.*?)( \d+)?$/.exec(figure.name) ?? [];
  return entry && (stem === entry.name.en || stem === entry.profile.name)
    ? say(entry.name) + count
    : figure.name;
}

/** The service's names for a seat that gave none, in French. Its sentences use the same. */
const UNNAMED = { Player: "Joueur", Random: "Hasard", Tactician: "Tacticien", Strategist: "Stratège" };

/** @param {string} name A default name follows the language too. */
export function seatName(name) {
  const unnamed = / [1-4]$/.test(name) && own(UNNAMED, name.slice(0, -2));
  return unnamed ? say({ en: name, fr: unnamed + name.slice(-2) }) : name;
}

/**
 * So does a bot that is named after one of the pack's factions.
 * @param {Wire.Pack} pack
 * @param {{ name: string, bot: string | null }} player
 */
export function playerName(pack, { name, bot }) {
  const [, stem = "", number = ""] = /^(.*?)( \(\d\))?$/.exec(name) ?? [];
  const faction = bot && Object.values(pack.factions).find(({ name: { en, fr } }) => [en, fr].includes(stem));
  return faction ? say(faction.name) + number : seatName(name);
}

/**
 * @param {Wire.Pack} pack
 * @param {{ players: Parameters<typeof playerName>[1][], settings: { name: string | null } }} view
 */
export function titleOf(pack, { players, settings }) {
  const names = players.map((player) => playerName(pack, player));
  return settings.name ?? (names.join(` ${t("versus")} `) || t("game.untitled"));
}
