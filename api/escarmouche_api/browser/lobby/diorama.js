// The picture at the top of the lobby, drawn by the code that draws real tables.

import { EMBLEMS, emblemOf } from "../board/emblems.js";
import { ground } from "../board/ground.js";
import { trail } from "../board/marks.js";
import { around } from "../board/shapes.js";
import { terrain } from "../board/terrain.js";
import { combatant, objective, sentinel } from "../board/tokens.js";
import { s } from "../page/dom.js";

/**
 * @param {number} x
 * @param {number} y
 * @param {number[]} radii One for each corner, evenly round the centre.
 * @param {number} turn
 */
const shape = (x, y, radii, turn) => ({
  name: null,
  circle: null,
  polygon: radii.map((radius, corner) =>
    around({ x, y }, radius, turn + (2 * Math.PI * corner) / radii.length),
  ),
});

/** @type {Wire.Piece[]} */
const PIECES = [
  { id: "hall", kind: "solid", height: 6, climbable: true, ...shape(37, 29, [10, 10, 10, 10], 0.95) },
  { id: "loft", kind: "solid", height: 12, climbable: true, ...shape(39.5, 32, [4.6, 4.6, 4.6, 4.6], 0.95) },
  {
    id: "wood",
    kind: "area",
    height: 6,
    ground: "difficult",
    ...shape(11, 30, [9, 8.5, 7.5, 8, 8.5, 9, 9.5, 8.5, 7, 7.5, 8, 8.5], 0),
  },
  {
    id: "bog",
    kind: "area",
    height: null,
    ground: "difficult",
    ...shape(48, 7.5, [9, 8, 6, 4.8, 5.2, 6.8, 8.5, 8.8, 7, 5.4, 5.2, 5.8, 7, 8.4], 0),
  },
  { id: "rock", kind: "solid", height: 3, climbable: true, ...shape(21, 7, [3.6, 3, 3.4, 2.8, 3.5, 3], 0) },
];

/** @type {[seat: number, emblem: keyof typeof EMBLEMS, x: number, y: number][]} */
const POSTS = [
  [0, "star", 7, 14],
  [0, "sword", 13, 9],
  [0, "bow", 20, 21],
  [0, "horse", 27.5, 13],
  [1, "bow", 39.5, 25.5],
  [1, "sword", 30.6, 13.4],
  [1, "cog", 52, 19],
  [1, "paw", 54, 29],
];

/** @param {Wire.Pack} pack */
export function diorama(pack) {
  const profiles = Object.values(pack.profiles).map((entry) => entry.profile);
  const place = (/** @type {number} */ x, /** @type {number} */ y) => ({
    id: "",
    at: { x, y, z: 0 },
    base: 3,
    height: 3,
  });
  const fighters = POSTS.map(([seat, emblem, x, y], index) => {
    const profile = profiles.find((other) => emblemOf(other) === EMBLEMS[emblem]);
    const state = {
      health: 6 - (index % 3),
      max_health: 6,
      modifiers: [],
      leader: index % 4 === 0,
      reaction: index === 6,
    };
    const rest = { name: "", profile_id: null, slain_by: null, activated: false, gauge: 0 };
    return profile && combatant({ ...place(x, y), seat, profile, ...state, ...rest });
  });
  return s(
    "svg.diorama",
    { viewBox: "-2.5 -42.5 65 45", "aria-hidden": true },
    ground({ width: 60, depth: 40, terrain: [] }),
    terrain(PIECES),
    trail(
      [
        { x: 13, y: 9 },
        { x: 17, y: 13 },
        { x: 27.5, y: 13 },
      ],
      "route",
    ),
    trail(
      [
        { x: 39.5, y: 25.5 },
        { x: 20, y: 21 },
      ],
      "sight",
    ),
    objective({ ...place(39, 16), holder: null, carrier: null }),
    sentinel(place(24, 34)),
    fighters,
  );
}
