// A plan drawn on the table. It is only a drawing: nothing here can be picked, or gives an order.

import { circled, tag } from "../board/marks.js";
import { apart, around, between, line, ring } from "../board/shapes.js";
import { figureOf } from "../game/figures.js";
import { fill, s } from "../page/dom.js";
import { lookUp, say, t } from "../words/words.js";

/** @typedef {{ commands: readonly Wire.Answer[], track: readonly Wire.Point[] }} DrawnPlan */
/** @typedef {{ at: Wire.Point, base: number }} Place */

/** The length of an arrow's head, and the height of a line of a label, in centimetres. */
const HEAD = 1.9;
const LINE = 3.4;

/**
 * What is left of a way beyond a ring around its first point.
 * @param {readonly Wire.Point[]} points
 * @param {number} radius
 */
function beyond(points, radius) {
  const [centre] = points;
  const out = centre ? points.findIndex((point) => apart(point, centre) > radius) : -1;
  const [inside, outside] = [points[out - 1], points[out]];
  if (!centre || !inside || !outside) return [];
  const share = (radius - apart(inside, centre)) / (apart(outside, centre) - apart(inside, centre));
  return [between(inside, outside, share), ...points.slice(out)];
}

/**
 * From the edge of one base to the edge of another.
 * @param {readonly Wire.Point[]} points
 * @param {[number, number]} bases
 * @param {"going" | "aiming"} kind
 */
function arrow(points, [from, to], kind) {
  const backwards = beyond(beyond(points, from / 2 + 0.6).reverse(), to / 2 + 0.4);
  const [tip] = backwards;
  const shaft = beyond(backwards, HEAD * 0.7);
  const [neck] = shaft;
  if (!tip || !neck) return null;
  const back = Math.atan2(neck.y - tip.y, neck.x - tip.x);
  const d = line(shaft);
  return s(
    "g.arrow",
    { class: kind },
    s("path.casing", { d }),
    s("path.core", { d }),
    s("path.head", { d: ring([tip, around(tip, HEAD, back - 0.5), around(tip, HEAD, back + 0.5)]) }),
  );
}

/**
 * @param {Wire.Pack} pack
 * @param {Wire.Answer} command
 */
function nameOf(pack, command) {
  const spell = command.type === "cast" && pack.spells[command.spell];
  if (spell) return say(spell.name);
  if (command.type === "react") return t(`reaction.${command.reaction}`);
  return command.type === "decline" ? t("react.decline") : lookUp(`order.${command.type}`);
}

/**
 * Each goes above its place or below: on the table, clear of the other labels, and over as few figures as it can.
 * @param {Wire.View} view
 * @param {Map<Place, string[]>} named
 */
function labels({ table, fighters, hostiles }, named) {
  const figures = [...Object.values(fighters), ...Object.values(hostiles)].filter(({ health }) => health);
  /** @type {{ x: number, y: number, half: { x: number, y: number } }[]} */
  const placed = [];
  return [...named].flatMap(([{ at, base }, lines]) => {
    const half = { x: 1 + 0.7 * Math.max(...lines.map((text) => text.length)), y: (LINE * lines.length) / 2 };
    const x = Math.min(table.width - half.x, Math.max(half.x, at.x));
    /** @param {number} y */
    function hidden(y) {
      if (y < half.y || y > table.depth - half.y) return Infinity;
      const covers = (/** @type {{ x: number, y: number }} */ other, reach = { x: 1, y: 1 }) =>
        Math.abs(other.x - x) < half.x + reach.x && Math.abs(other.y - y) < half.y + reach.y;
      if (placed.some((other) => covers(other, other.half))) return figures.length + 1;
      return figures.filter((figure) => covers(figure.at)).length;
    }
    const gap = base / 2 + 1.1 + half.y;
    const y = hidden(at.y - gap) < hidden(at.y + gap) ? at.y - gap : at.y + gap;
    placed.push({ x, y, half });
    return lines.map((text, row) => tag({ x, y: y + half.y - LINE * (row + 0.5) }, text));
  });
}

/**
 * @param {import("../game/game.js").Game} game
 * @param {DrawnPlan} plan
 * @param {"better" | "played"} kind Only the better plan has its steps named.
 */
function drawing({ view, pack }, { commands, track }, kind) {
  const [reaction] = view.pending.filter((decision) => decision.kind === "react");
  const [flight] = view.pending.filter((decision) => decision.kind === "flee");
  const [first] = commands;
  const id = first && ("fighter" in first ? first.fighter : "sentinel" in first && first.sentinel);
  const actor = figureOf(view, id || (flight?.fighter ?? view.activation?.fighter ?? ""));
  if (!actor) return null;
  const deeds = commands.filter(({ type }) => type !== "activate" && type !== "end_activation");
  const { base } = actor;
  /** @type {Place} */
  let stand = actor;
  /** @type {(SVGElement | false | null)[]} */
  const marks = [first?.type !== "decline" && circled(actor, "chosen")];
  /** @type {Map<Place, string[]>} */
  const named = new Map();

  deeds.forEach((deed, step) => {
    const aim = "target" in deed ? deed.target : "objective" in deed ? deed.objective : null;
    const target = figureOf(view, (deed.type === "react" ? reaction?.against : aim) ?? "");
    const fled = deed.type === "flee" && flight ? [stand.at, flight[deed.stop]] : [];
    const way = deed.type === "move" || deed.type === "charge" ? track : fled;
    const end = way.at(-1);
    if (end) {
      stand = { at: end, base };
      marks.push(circled(stand, "ghost"), arrow(way, [base, base], "going"));
    } else if (target) marks.push(arrow([stand.at, target.at], [base, target.base + 1], "aiming"));
    if (target) marks.push(circled(target, "target"));
    const name = nameOf(pack, deed);
    const place = target ?? stand;
    if (name)
      named.set(place, [...(named.get(place) ?? []), deeds.length > 1 ? `${step + 1}. ${name}` : name]);
  });
  return s("g", { class: kind }, marks, kind === "better" && labels(view, named));
}

/**
 * A layer of the table that the controls of a decision leave alone.
 * @param {import("../game/game.js").Game} game
 * @param {import("../board/board.js").Board} board
 * @returns {(better?: DrawnPlan, played?: DrawnPlan) => void} Draws on the moment on show, or with no plan clears.
 */
export function planLayer(game, board) {
  const layer = s("g.plan-layer");
  board.effects.before(layer);
  return (better, played) =>
    fill(layer, played && drawing(game, played, "played"), better && drawing(game, better, "better"));
}
