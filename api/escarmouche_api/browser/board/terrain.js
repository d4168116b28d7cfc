import { s } from "../page/dom.js";
import { number, t } from "../words/words.js";
import {
  apart,
  between,
  edges,
  heart,
  moveTo,
  outline,
  ring,
  shadow,
  signedArea,
  strew,
  whim,
  xy,
} from "./shapes.js";

/** @typedef {readonly Wire.Point[]} Outline */

let clips = 0;

/**
 * The pieces from the lowest up, then the plates that give their heights.
 * @param {readonly Wire.Piece[]} pieces
 */
export function terrain(pieces) {
  const stacked = [...pieces].sort((a, b) => level(a) - level(b));
  const outlines = stacked.map(outline);
  const drawn = stacked.map((piece, index) => {
    const points = outlines[index] ?? [];
    const art =
      piece.kind === "solid"
        ? solid(piece, points)
        : piece.kind === "pit"
          ? pit(piece, points)
          : area(piece, points);
    return s("g.piece", { "data-piece": piece.id }, art);
  });
  const plates = stacked.map((piece, index) =>
    plate(piece, heart(outlines[index] ?? [], outlines.slice(index + 1))),
  );
  return s("g", {}, drawn, plates);
}

/** @param {Wire.Piece} piece */
export function level(piece) {
  return piece.kind === "solid" ? piece.height : piece.kind === "pit" ? -0.001 * piece.depth : -1;
}

/** @param {Wire.Piece} piece */
export function describePiece(piece) {
  if (piece.kind === "solid") {
    return t(piece.climbable ? "terrain.solid" : "terrain.sheer", { height: number(piece.height) });
  }
  const ground = t(`ground.${piece.ground}`);
  if (piece.kind === "pit") return `${t("terrain.pit", { depth: number(piece.depth) })} · ${ground}`;
  if (!piece.height) return ground;
  const cover = t("terrain.wood", { height: number(piece.height) });
  // "Clear ground" would seem to deny the cover.
  return piece.ground === "clear" ? cover : `${cover} · ${ground}`;
}

/**
 * @param {Wire.Piece} piece
 * @param {Wire.Point} at
 */
function plate(piece, at) {
  const size = piece.kind === "pit" ? piece.depth : piece.height;
  if (!size) return null;
  const text = number(size);
  const half = 1.15 + text.length * 0.4;
  const sheer = piece.kind === "solid" && !piece.climbable;
  const sign = sheer
    ? "M-.35-.35a.5 .5 0 10.7 .7a.5 .5 0 10-.7-.7l.7 .7"
    : piece.kind === "pit"
      ? "M-.4-.35h.8L0 .4z"
      : "M-.4 .35h.8L0-.4z";
  return s(
    "g.plate",
    { transform: moveTo(at) },
    s(
      "g",
      {},
      s("rect", { x: -half, y: -0.9, width: 2 * half, height: 1.8, rx: 0.9 }),
      s("path", { d: sign, class: sheer ? "barred" : null, transform: `translate(${1 - half} 0)` }),
      s("text", { x: 0.58, y: 0.46 }, text),
    ),
  );
}

/**
 * Draw inside an outline only, so that a thick stroke becomes an inner border.
 * @param {string} d
 * @param {(SVGElement | false)[]} content
 */
function within(d, ...content) {
  const id = `clip-${++clips}`;
  return s("g", {}, s("clipPath", { id }, s("path", { d })), s("g", { "clip-path": `url(#${id})` }, content));
}

/**
 * The rules know only solids. Whether one looks like a wall, a rock or a house goes by its proportions;
 * a hill goes by its id.
 * @param {Wire.Solid} piece
 * @param {Outline} points
 */
function solid(piece, points) {
  const d = ring(points);
  const size = Math.abs(signedArea(points));
  const thickness = (2 * size) / edges(points).reduce((sum, [a, b]) => sum + apart(a, b), 0);
  const length = Math.min(7, 0.25 + piece.height * 0.26);
  const shade = [1, 0.45].map((share) => s("path.shadow", { d: shadow(points, length * share) }));
  if (piece.id.startsWith("hill") && piece.climbable) {
    const slope = within(d, s("path.slope", { d }));
    return [
      ...shade,
      s("path.hill", { d }),
      s("path", { d, fill: "url(#flock)" }),
      s("path", { d, fill: "url(#gloss)" }),
      slope,
      s("path.edge", { d }),
    ];
  }
  const squared = edges(points).every(([a, b], index, all) => {
    const [, c] = all[(index + 1) % all.length] ?? [a, b];
    return Math.abs((b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y)) < 0.15 * apart(a, b) * apart(b, c);
  });
  if (thickness < 1.9 && (squared || points.length === 4)) {
    const tall = piece.height >= 3 ? "tall" : null;
    return [...shade, s("path.wall", { d, class: tall }), s("path", { d, fill: "url(#masonry)" })];
  }
  if (!squared && size < 130 && (!piece.circle || piece.height < 5))
    return [...shade, ...rock(piece, points)];
  const storey = !piece.climbable
    ? "sheer"
    : piece.height < 5
      ? "low"
      : piece.height < 10
        ? "middle"
        : "high";
  return [
    ...shade,
    s("path.roof", { d, class: storey }),
    s("path", { d, fill: storey === "low" || piece.circle ? "url(#flagstones)" : "url(#tiles)" }),
    s("path", { d, fill: "url(#gloss)" }),
    within(
      d,
      s("path.eaves", { d, transform: "translate(.25 .3)" }),
      s("path.parapet", { d }),
      s("path.merlons", { d, class: storey === "high" || piece.circle ? "embattled" : null }),
    ),
    s("path.edge", { d }),
  ];
}

/**
 * @param {Wire.Solid} piece
 * @param {Outline} points
 */
function rock(piece, points) {
  const corners = piece.circle ? points.filter((_, index) => index % 5 === 0) : points;
  const centre = heart(points);
  const peak = { x: centre.x - 0.5, y: centre.y + 0.6 };
  const turn = Math.sign(signedArea(points));
  const facets = edges(corners).map(([a, b]) => {
    const light = (turn * (a.y - b.y + a.x - b.x)) / (apart(a, b) * 1.42 || 1);
    return s("path", {
      d: ring([a, b, between(b, peak, 0.45), between(a, peak, 0.45)]),
      fill: light > 0 ? "#fff" : "#141a22",
      opacity: 0.08 + Math.abs(light) * 0.3,
    });
  });
  const d = ring(points);
  return [
    s("path.rock", { d, class: piece.climbable ? null : "sheer" }),
    within(d, ...facets),
    s("path.edge", { d }),
  ];
}

/**
 * @param {Wire.Ground} ground
 * @param {Outline} points
 * @param {() => number} next
 */
function surface(ground, points, next) {
  const d = ring(points);
  const texture = { clear: "flock", difficult: "ripples", dangerous: "thorns", deadly: "crust" }[ground];
  const reeds = ground === "difficult" ? strew(points, 4.2, 0.9, next) : [];
  return [
    s("path.soil", { d, class: ground }),
    s("path", { d, fill: ground === "deadly" ? "url(#embers)" : "url(#lush)" }),
    s("path", { d, fill: `url(#${texture})` }),
    s("path.reeds", { d: reeds.map((at) => `M${xy(at)}l-.5-.9m.5 .9l.05-1.3m-.05 1.3l.55-.8`).join("") }),
  ];
}

/**
 * @param {Wire.Area} piece
 * @param {Outline} points
 */
function area(piece, points) {
  const d = ring(points);
  const next = whim(piece.id);
  const harmful = piece.ground === "dangerous" || piece.ground === "deadly";
  if (!piece.height || (harmful && piece.height < 3))
    return [s("path.bank", { d, class: piece.ground }), ...surface(piece.ground, points, next)];
  const crown = Math.min(2.3, 1 + piece.height * 0.15);
  const trees = strew(points, crown * (harmful ? 2.8 : 1.6), crown * 0.55, next).map((at) => {
    const transform = `${moveTo(at)} scale(${crown * (0.8 + next() * 0.35)})`;
    return s(
      "g.tree",
      { transform, class: `leaves-${Math.floor(next() * 3)}` },
      s("circle.shadow", { cx: 0.36, cy: 0.45, r: 0.98 }),
      s("path.canopy", { d: CANOPY, transform: `rotate(${next() * 90})` }),
      s("path.lit", { d: CANOPY, transform: `translate(-.17 -.2) scale(.62) rotate(${next() * 90})` }),
      s("path.lit", { d: CANOPY, transform: "translate(-.3 -.34) scale(.3)" }),
    );
  });
  const floor = harmful
    ? surface(piece.ground, points, next)
    : [s("path.undergrowth", { d, class: piece.ground })];
  return [...floor, ...trees];
}

const CANOPY = `M.85 0${Array.from({ length: 8 }, (_, lobe) => {
  const angle = ((lobe + 1) * Math.PI) / 4;
  return `A.36 .36 0 0 1 ${(0.85 * Math.cos(angle)).toFixed(2)} ${(0.85 * Math.sin(angle)).toFixed(2)}`;
}).join("")}Z`;

/**
 * @param {Wire.Pit} piece
 * @param {Outline} points
 */
function pit(piece, points) {
  const d = ring(points);
  const slide = Math.min(3, 0.4 + piece.depth * 0.22);
  const wall = `M-2000-2000h4000v4000h-4000z${d}`;
  return [
    s("path.lip", { d }),
    ...surface(piece.ground, points, whim(piece.id)),
    within(
      d,
      s("path", { d, fill: "#140c06", opacity: Math.min(0.55, 0.2 + piece.depth * 0.035) }),
      s("path.strata", { d, "stroke-width": 2.2 }),
      s("path.strata", { d, "stroke-width": 1 }),
      s("path.gloom", { d: wall, transform: `translate(${slide * 0.8} ${slide})` }),
    ),
    s("path.edge", { d }),
  ];
}
