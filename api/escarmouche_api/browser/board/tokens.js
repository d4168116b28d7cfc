// The figures. Each is drawn 24 units across, then scaled to its base.

import { s } from "../page/dom.js";
import { arms, EMBLEMS, emblemOf, sideShape } from "./emblems.js";
import { moveTo } from "./shapes.js";

/**
 * @param {Wire.Figure} figure
 * @param {string} kind
 * @param {(SVGElement | false | null)[]} art
 */
function token(figure, kind, ...art) {
  return s(
    "g.token",
    { class: kind, "data-figure": figure.id, transform: moveTo(figure.at) },
    s("g", { transform: `scale(${figure.base / 24})` }, s("circle.base", { r: 12 }), art),
  );
}

/** @param {Wire.Fighter | Wire.Hostile} figure */
export function combatant(figure) {
  const fighter = "seat" in figure ? figure : null;
  const seat = fighter?.seat ?? null;
  const lift = 2 + Math.min(3, Math.max(0, figure.at.z) * 0.3);
  const helped = figure.modifiers.some((modifier) => modifier.by > 0);
  const hindered = figure.modifiers.some((modifier) => modifier.by < 0);
  return token(
    figure,
    fighter ? `fighter${fighter.activated ? " spent" : ""}` : "hostile",
    s("path.shadow", { d: sideShape(seat), transform: `translate(${lift} ${lift * 1.2}) scale(1.08)` }),
    arms(seat, fighter ? emblemOf(figure.profile) : EMBLEMS.fangs),
    pips(figure),
    !!fighter?.leader && s("path.crown", { d: EMBLEMS.crown, transform: "translate(0 -14.5) scale(.62)" }),
    !!fighter?.activated && marker("done", 11, 7, s("path", { d: "M-4.5 0l3 3.5 6-7" })),
    !!fighter?.reaction &&
      marker("reaction", 11.5, -9, s("path", { d: EMBLEMS.bolt, transform: "scale(.8)" })),
    !!fighter?.gauge && marker("gauge", -11.5, -9, s("text", { y: 4.5 }, fighter.gauge)),
    helped && marker("helped", -12, 6, s("path", { d: "M-5 3.5h10L0-5.5z" })),
    hindered &&
      marker("hindered", helped ? -14 : -12, helped ? -2 : 6, s("path", { d: "M-5-3.5h10L0 5.5z" })),
  );
}

/**
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 * @param {SVGElement} sign
 */
function marker(kind, x, y, sign) {
  return s(
    "g.marker",
    { class: kind, transform: `translate(${x} ${y}) scale(.62)` },
    s("circle", { r: 9 }),
    sign,
  );
}

/** @param {Wire.Fighter | Wire.Hostile} figure */
function pips({ health, max_health: most }) {
  const width = 24 / most;
  const gap = most > 12 ? 0 : 0.9;
  /** @param {number} count */
  const row = (count) =>
    Array.from(
      { length: count },
      (_, pip) => `M${-12 + pip * width + gap / 2} 14h${width - gap}v3.2h${gap - width}z`,
    ).join("");
  return s(
    "g.pips",
    { class: health * 3 <= most ? "grave" : health < most ? "hurt" : null, "data-health": health },
    s("rect", { x: -12.8, y: 13, width: 25.6, height: 5.2, rx: 1.6 }),
    s("path.lost", { d: row(most) }),
    s("path.left", { d: row(health) }),
  );
}

/** @param {Wire.Figure} figure */
export function sentinel(figure) {
  const crystal = "M0-13L11.3-6.5v13L0 13l-11.3-6.5v-13z";
  return token(
    figure,
    "sentinel",
    s("ellipse.shadow", { cx: 6, cy: 9, rx: 10, ry: 8 }),
    s("circle", { r: 23, fill: "url(#aura)" }),
    s("path.crystal", { d: crystal }),
    s("path", { d: crystal, fill: "url(#gloss)" }),
    s("path.iris", { d: EMBLEMS.eye, transform: "scale(.92)" }),
  );
}

/** @param {Wire.Objective} objective */
export function objective(objective) {
  if (objective.carrier) {
    return token(
      objective,
      "objective carried",
      s("path.relic", { d: EMBLEMS.gem, transform: "translate(-13 2) scale(.75)" }),
    );
  }
  const held = objective.holder !== null && arms(objective.holder, EMBLEMS.banner);
  return token(
    objective,
    "objective",
    s("circle", { r: 24, fill: "url(#gleam)" }),
    s("circle.dais", { r: 13 }),
    s("circle.runes", { r: 18, "data-seat": objective.holder }),
    held ? s("g", { transform: "scale(.72)" }, held) : s("path.relic", { d: EMBLEMS.gem }),
  );
}

/** @param {Wire.Fighter | Wire.Hostile} figure */
export function remains(figure) {
  return s("path.remains", {
    "data-seat": "seat" in figure ? figure.seat : "hostile",
    d: "M-.7-.7l1.4 1.4m0-1.4l-1.4 1.4",
    transform: moveTo(figure.at),
  });
}
