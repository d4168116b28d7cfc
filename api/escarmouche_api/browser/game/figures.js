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

/**
 * @param {Wire.View} view
 * @param {number} seat
 */
export const playerName = (view, seat) =>
  view.players.find((player) => player.seat === seat)?.name ?? t("seat", { seat: seat + 1 });

/** @param {Pick<Wire.View, "players" | "settings">} view */
export const titleOf = ({ players, settings }) =>
  settings.name ?? (players.map((player) => player.name).join(` ${t("versus")} `) || t("game.untitled"));
