// A piece as the editor holds it: a shape, with its place, size and angle. The service knows only the outline.

import { around, bounds } from "../board/shapes.js";
import { lookUp, t } from "../words/words.js";

/**
 * @typedef {object} Placed
 * @property {string} id
 * @property {string | null} name
 * @property {Nature} nature
 * @property {readonly Wire.Point[] | null} shape Within a square of side 1 about the origin. Null is a circle.
 * @property {number} x
 * @property {number} y
 * @property {number} length
 * @property {number} width
 * @property {number} angle Degrees, anticlockwise.
 */

/**
 * @template P
 * @typedef {P extends unknown ? Omit<P, "id" | "name" | "polygon" | "circle"> : never} NatureOf
 */
/** @typedef {NatureOf<Wire.Piece>} Nature What a piece is to the rules. */

export const SIZES = { min: 0.5, max: 300 };

/** @param {number} value */
const rounded = (value) => Math.round(value * 100) / 100;

/**
 * @param {Wire.Point} point
 * @param {number} degrees
 */
export function turned({ x, y }, degrees) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/**
 * Where a point that is measured from a piece's centre, along its own axes, lies on the table.
 * @param {Placed} piece
 * @param {Wire.Point} offset
 */
export function onTable({ x, y, angle }, offset) {
  const step = turned(offset, angle);
  return { x: x + step.x, y: y + step.y };
}

/**
 * @param {readonly Wire.Point[]} corners
 * @param {number} angle
 */
function measured(corners, angle) {
  const straight = corners.map((corner) => turned(corner, -angle));
  const { left, right, bottom, top } = bounds(straight);
  const [length, width] = [right - left, top - bottom];
  const middle = { x: (left + right) / 2, y: (bottom + top) / 2 };
  const shape = straight.map(({ x, y }) => ({ x: (x - middle.x) / length, y: (y - middle.y) / width }));
  return { ...turned(middle, angle), length, width, angle, shape };
}

/**
 * @param {Placed} piece
 * @returns {Wire.Piece}
 */
export function outlined(piece) {
  const { id, name, nature, shape, x, y, length, width } = piece;
  const corners = shape?.map((corner) => onTable(piece, { x: corner.x * length, y: corner.y * width }));
  const polygon = corners?.map((corner) => ({ x: rounded(corner.x), y: rounded(corner.y) })) ?? null;
  return { id, name, ...nature, polygon, circle: shape ? null : { x, y, radius: length / 2 } };
}

/** @type {{ [Kind in Nature["kind"]]: Extract<Nature, { kind: Kind }> }} */
const DEFAULTS = {
  solid: { kind: "solid", height: 1, climbable: true },
  area: { kind: "area", ground: "clear", height: null },
  pit: { kind: "pit", ground: "clear", depth: 1 },
};

/**
 * Any piece that the service accepts. A polygon's angle is that of its first edge, as in the palette.
 * @param {Wire.Piece} piece
 * @returns {Placed}
 */
export function placed({ id, name = null, polygon, circle, ...given }) {
  const common = { id, name, nature: /** @type {Nature} */ ({ ...DEFAULTS[given.kind], ...given }) };
  const [a, b] = polygon ?? [];
  if (polygon && a && b) {
    const angle = Math.round((Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI + 360) % 360;
    return { ...common, ...measured(polygon, angle) };
  }
  const { x = 0, y = 0, radius = 1 } = circle ?? {};
  return { ...common, shape: null, x, y, length: 2 * radius, width: 2 * radius, angle: 0 };
}

/** @param {[number, number][]} corners */
const polygon = (...corners) =>
  measured(
    corners.map(([x, y]) => ({ x, y })),
    0,
  ).shape;

/** @param {number[]} radii Evenly round the centre. The first two are equal, so that the first edge is level. */
function blob(...radii) {
  const step = (2 * Math.PI) / radii.length;
  const corners = radii.map((radius, index) =>
    around({ x: 0, y: 0 }, radius, (index - 0.5) * step - Math.PI / 2),
  );
  return measured(corners, 0).shape;
}

const BOX = polygon([0, 0], [1, 0], [1, 1], [0, 1]);
const ELL = polygon([0, 0], [9, 0], [9, 4], [4, 4], [4, 9], [0, 9]);
const CRAG = blob(9, 9, 10, 8, 10, 9, 10);
const PATCH = blob(9, 9, 10, 10, 9.4, 8.6, 9, 10, 10, 9.2, 8.8, 9.6);

/**
 * @param {number} height
 * @returns {Nature}
 */
const solid = (height, climbable = true) => ({ kind: "solid", height, climbable });
/**
 * @param {Wire.Ground} ground
 * @param {number | null} height
 * @returns {Nature}
 */
const area = (ground, height = null) => ({ kind: "area", ground, height });

/** @satisfies {Record<string, [Nature, Placed["shape"], length: number, width: number]>} */
export const PALETTE = {
  house: [solid(6), BOX, 16, 11],
  hall: [solid(6), ELL, 18, 18],
  hill: [solid(2), PATCH, 24, 18],
  wood: [area("difficult", 8), PATCH, 22, 16],
  marsh: [area("difficult"), PATCH, 20, 13],
  tower: [solid(12), null, 9, 9],
  hut: [solid(4), BOX, 8, 6],
  wall: [solid(4, false), BOX, 10, 1.5],
  fence: [solid(2), BOX, 12, 1],
  rock: [solid(3), CRAG, 6, 5],
  copse: [area("clear", 6), PATCH, 10, 8],
  brambles: [area("dangerous", 2), PATCH, 10, 7],
  pit: [{ kind: "pit", ground: "clear", depth: 4 }, CRAG, 9, 7],
  lava: [area("deadly"), PATCH, 8, 6],
};

/**
 * @param {keyof typeof PALETTE} sort
 * @returns {Placed}
 */
export function fromPalette(sort) {
  const [nature, shape, length, width] = PALETTE[sort];
  return { id: sort, name: null, nature, shape, x: 0, y: 0, length, width, angle: 0 };
}

/** @param {Placed} piece One with no name is called after its id, in the reader's language if the palette gave it. */
export function nameOf({ id, name }) {
  const [, sort, serial] = /^([a-z]+)-(\d+)$/.exec(id) ?? [];
  const word = lookUp(`palette.${sort}`);
  return name ?? (word ? t("piece.numbered", { word, serial: serial ?? "" }) : id);
}
