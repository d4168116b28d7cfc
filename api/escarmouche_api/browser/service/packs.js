// The packs that a new game can use: the service's, and those that this browser has uploaded.

import { recall, remember } from "../page/memory.js";
import { ask, Refused } from "./http.js";

/** @typedef {Wire.Schemas["PackEntry"]} PackEntry */
/** @typedef {Wire.NamedPack & { offered: Wire.Schemas["PackList"], lost?: boolean }} ChosenPack */

const MOST_UPLOADS = 12;

export const uploadedPacks = () => recall("packs", /** @type {PackEntry[]} */ ([]));

/**
 * @param {string} id
 * @returns {Promise<Wire.NamedPack>}
 */
const readPack = (id) => ask(`/v1/packs/${encodeURIComponent(id)}`);

/**
 * The pack with this id, or the one that this tab last chose. If the service has lost it, its default.
 * @param {string} [id]
 * @returns {Promise<ChosenPack>}
 */
export async function choosePack(id = recall("pack", "", "sessionStorage")) {
  /** @type {Wire.Schemas["PackList"]} */
  const offered = await ask("/v1/packs");
  try {
    const named = await readPack(id || offered.default);
    remember("pack", id, "sessionStorage");
    return { ...named, offered };
  } catch (error) {
    if (!(id && error instanceof Refused && error.status === 404)) throw error;
    remember(
      "packs",
      uploadedPacks().filter((entry) => entry.id !== id),
    );
    return { ...(await choosePack("")), lost: true };
  }
}

/** @param {Blob} file */
export async function uploadPack(file) {
  /** @type {PackEntry} */
  const entry = await ask("/v1/packs", { file: new Blob([file], { type: "application/octet-stream" }) });
  const others = uploadedPacks().filter(({ id }) => id !== entry.id);
  remember("packs", [entry, ...others].slice(0, MOST_UPLOADS));
  return entry;
}
