// Shapes and emblems, drawn in a square from -12 to 12.

import { s } from "../page/dom.js";

/** A side is told by its shape as much as by its colour: roundel, square, lozenge, shield. */
const SHAPES = [
  "M0-12a12 12 0 100 24 12 12 0 000-24z",
  "M-8.5-10.8h17q2.3 0 2.3 2.3v17q0 2.3-2.3 2.3h-17q-2.3 0-2.3-2.3v-17q0-2.3 2.3-2.3z",
  "M-1.8-13.2q1.8-1.6 3.6 0L13.2-1.8q1.6 1.8 0 3.6L1.8 13.2q-1.8 1.6-3.6 0L-13.2 1.8q-1.6-1.8 0-3.6z",
  "M-11-11q5.5 1.5 11-1.5 5.5 3 11 1.5V0q0 9-11 13.5Q-11 9-11 0z",
];

const BURR = `M${Array.from({ length: 20 }, (_, step) => {
  const radius = step % 2 ? 10.4 : 13.6;
  const angle = (step * Math.PI) / 10;
  return `${(radius * Math.sin(angle)).toFixed(1)} ${(radius * Math.cos(angle)).toFixed(1)}`;
}).join("L")}z`;

export const EMBLEMS = {
  sword:
    "M7.5-7.5l-.7 4.2-6.6 6.2 2.2 2.2-1.5 1.5-2.9-2.5-2.6 2.6 .2 1.3-1.3 .8-2.6-2.6 .8-1.3 1.3 .2 2.6-2.6-2.5-2.9 1.5-1.5 2.2 2.2 6.2-6.6z",
  bow: "M-3.5-9C6-6 6 6-3.5 9l-.6-1.6C3 4.5 3-4.5-4.1-7.4zM-4.3-8h.9V8h-.9zM-8.5-.8H5.5v-2L9.5 0l-4 2.8v-2h-14z",
  star: "M0-9.5L2.2-2.2 9.5 0 2.2 2.2 0 9.5-2.2 2.2-9.5 0-2.2-2.2zM5.5-7.3a1.5 1.5 0 100 3 1.5 1.5 0 000-3zM-5.5 4.3a1.5 1.5 0 100 3 1.5 1.5 0 000-3z",
  horse: "M-4.5 8C-4.5 4-1 2.5-.5-.5l-3 1.3-2.3 1.7-2.4-2.3L-3.5-6-3-9l2.6 2.3C6-6.5 7.5 0 6.5 8z",
  paw: "M0 0c3 0 6 4.5 5 6.5S1.5 7.2 0 7.2-4 8.5-5 6.5-3 0 0 0zM-2.7-8a2.1 3 0 100 6 2.1 3 0 000-6zM2.7-8a2.1 3 0 100 6 2.1 3 0 000-6zM-6.8-3.6a1.8 2.6 0 100 5.2 1.8 2.6 0 000-5.2zM6.8-3.6a1.8 2.6 0 100 5.2 1.8 2.6 0 000-5.2z",
  cog: `M${Array.from({ length: 32 }, (_, step) => {
    const radius = step % 4 < 2 ? 8.6 : 6.2;
    const angle = ((step - 0.5) * Math.PI) / 16;
    return `${(radius * Math.cos(angle)).toFixed(1)} ${(radius * Math.sin(angle)).toFixed(1)}`;
  }).join("L")}zM0-2.8a2.8 2.8 0 100 5.6 2.8 2.8 0 000-5.6z`,
  fangs: "M-8-7l5 2.5h6L8-7 6.5 1 3.5 4 2 8 1 5h-2l-1 3-1.5-4-3-3zM-5-1.8l1 2.8h3zM5-1.8L1 1h3z",
  eye: "M-10 0Q0-11 10 0 0 11-10 0zM0-4a4 4 0 100 8 4 4 0 000-8zM0-2a2 2 0 110 4 2 2 0 010-4z",
  crown: "M-8 5l-2-10 5.5 4L0-8l4.5 7L10-5 8 5z",
  bolt: "M2-9l-8 10.5h5L-2 9 6-2H1z",
  gem: "M0 9L-9-2l4-5.5H5L9-2z",
  banner: "M-6-9h2v1h12L4.5-3.5 8 1H-4v8h-2z",
  scroll: "M-3-10L0-4l6-4-2 7 7 2-7 3 2 6-6-3-3 5-1-7-7-1 6-4-3-6z",
};

/** @param {number | null} seat Null for a hostile. */
export function sideShape(seat) {
  return seat === null ? BURR : (SHAPES[seat % SHAPES.length] ?? BURR);
}

/** @param {Wire.Profile} profile */
export function emblemOf(profile) {
  if (profile.spells.length) return EMBLEMS.star;
  if (profile.kind === "cavalry") return EMBLEMS.horse;
  if (profile.kind === "animal") return EMBLEMS.paw;
  if (profile.kind === "machine") return EMBLEMS.cog;
  return profile.weapons.some((weapon) => weapon.range) ? EMBLEMS.bow : EMBLEMS.sword;
}

/**
 * A side's shape in its colour, bearing an emblem.
 * @param {number | null} seat
 * @param {string} [emblem]
 */
export function arms(seat, emblem) {
  const d = sideShape(seat);
  return s(
    "g.arms",
    { "data-seat": seat ?? "hostile" },
    s("path.outline", { d }),
    s("path.tincture", { d }),
    s("path", { d, fill: "url(#gloss)" }),
    emblem && s("path.emblem", { d: emblem, transform: "scale(.9)" }),
  );
}

/**
 * The same, to stand in a line of text.
 * @param {number | null} seat
 * @param {string} [emblem]
 */
export function badge(seat, emblem) {
  return s("svg.badge", { viewBox: "-15.5 -15.5 31 31", "aria-hidden": true }, arms(seat, emblem));
}

/** @param {Wire.Fighter | Wire.Hostile} figure */
export function portrait(figure) {
  return "seat" in figure ? badge(figure.seat, emblemOf(figure.profile)) : badge(null, EMBLEMS.fangs);
}
