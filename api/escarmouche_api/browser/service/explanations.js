// The routes that say what a rule is, why an order cannot be given, and what any fighter could do.

import { language } from "../words/words.js";
import { ask } from "./http.js";

/** @typedef {import("./routes.js").GameRoutes} GameRoutes */

/**
 * @param {string | null} pack Null for the default.
 * @returns {Promise<Wire.Schemas["Rulebook"]>}
 */
export const listRules = (pack) =>
  ask(`/v1/rules?narrate=${language()}${pack ? `&pack=${encodeURIComponent(pack)}` : ""}`);

/**
 * @param {GameRoutes} routes
 * @param {number} decision
 * @returns {Promise<Wire.Options>} With the orders that are `unavailable`.
 */
export const reasons = ({ path, token }, decision) =>
  ask(`${path}/options?decision=${decision}&areas=false&narrate=${language()}`, { token });

/**
 * @param {GameRoutes} routes
 * @param {string} fighter
 * @param {number | null} at
 * @param {AbortSignal} signal
 * @returns {Promise<Wire.Options>} Those of any fighter, as if it were newly activated.
 */
export const supposing = ({ path, token }, fighter, at, signal) =>
  ask(`${path}/options?suppose=${encodeURIComponent(fighter)}${at ? `&at=${at}` : ""}`, { token, signal });
