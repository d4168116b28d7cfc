// What is drawn on the table while a player makes up their mind.

import { figureOf } from "../game/figures.js";
import { s } from "../page/dom.js";
import { number } from "../words/words.js";
import { apart, between, line, moveTo, outline, ring } from "./shapes.js";

/**
 * @param {readonly Wire.Region[]} regions
 * @param {"further" | "risky"} [kind]
 */
export function region(regions, kind) {
  const d = regions.map(({ outline, holes }) => [outline, ...holes].map(ring).join("")).join("");
  return regions.length > 0 && s("path.region", { class: kind, d });
}

/**
 * @param {Pick<Wire.Figure, "base"> & { at: Wire.Point }} figure
 * @param {"choice" | "chosen" | "target" | "ghost" | "wrong"} kind
 */
export function circled(figure, kind) {
  const radius = figure.base / 2 + (kind === "ghost" ? 0 : 0.9);
  return s("circle.circled", { class: kind, r: radius, transform: moveTo(figure.at) });
}

/**
 * @param {Wire.Point} at
 * @param {string} text
 * @param {boolean} [wrong]
 */
export function tag(at, text, wrong = false) {
  const half = 0.9 + text.length * 0.5;
  return s(
    "g.tag",
    { class: wrong ? "wrong" : null, transform: moveTo(at) },
    s("rect", { x: -half, y: -1.3, width: 2 * half, height: 2.6, rx: 0.7 }),
    s("text", { y: 0.6 }, text),
  );
}

/**
 * @param {readonly Wire.Point[]} points
 * @param {string} kind
 */
export function trail(points, kind) {
  const d = line(points);
  return s("g.trail", { class: kind }, s("path.casing", { d }), s("path.core", { d }));
}

/** @param {Wire.Point} at */
function warning(at) {
  return s(
    "g.peril",
    { transform: moveTo(at) },
    s("path", { d: "M0-1.4l1.4 2.4h-2.8z" }),
    s("text", { y: 0.75 }, "!"),
  );
}

/**
 * A previewed order: its route with the risks on the way, and its line of sight with what covers.
 * @param {Wire.View} view
 * @param {Wire.Fighter} actor
 * @param {Wire.Preview} preview
 * @param {Wire.Figure | undefined} target
 */
export function previewed(view, actor, { legal, route, aim, reactions }, target) {
  /** @type {SVGElement[]} */
  const marks = [];
  if (route) {
    const end = route.track.at(-1) ?? actor.at;
    marks.push(
      trail(route.track, legal ? "route" : "wrong"),
      circled({ at: end, base: actor.base }, "ghost"),
    );
    route.path.forEach((waypoint, index) => {
      if (waypoint.via !== "walk")
        marks.push(trail([route.path[index - 1] ?? actor.at, waypoint], waypoint.via));
    });
    for (const threat of reactions) {
      const from = figureOf(view, threat.figure);
      if (from) marks.push(trail([from.at, threat.at], "threat"));
    }
    marks.push(...[...route.hazards, ...route.tests].map((risk) => warning(risk.at)));
    marks.push(tag({ x: end.x, y: end.y + actor.base / 2 + 2 }, `${number(route.cost)} cm`, !legal));
  } else if (aim && target && target.id !== actor.id) {
    const covers = view.table.terrain.filter((piece) => aim.covers.includes(piece.id));
    marks.push(...covers.map((piece) => s("path.cover", { d: ring(outline(piece)) })));
    marks.push(trail([actor.at, target.at], aim.sight && legal ? "sight" : "wrong"));
    if (apart(actor.at, target.at) > 12) {
      marks.push(tag(between(actor.at, target.at, 0.5), `${number(aim.distance)} cm`, !legal));
    }
  }
  if (target) marks.push(circled(target, legal ? "chosen" : "wrong"));
  return marks;
}
