// The layout on paper: a plan that spares ink, and the measurements with which to lay each piece.

import { line, moveTo, outline, ring } from "../board/shapes.js";
import { describePiece, level } from "../board/terrain.js";
import { h, s } from "../page/dom.js";
import { number, t } from "../words/words.js";
import { dimensions } from "./canvas.js";
import { layoutName } from "./layouts.js";
import { nameOf, outlined } from "./pieces.js";

const COLUMNS = /** @type {const} */ (["name", "nature", "x", "y", "size", "angle"]);

/** @param {import("./layouts.js").Layout} layout */
function plan({ width, depth, pieces }) {
  const unit = Math.max(width, depth) / 90;
  const marks = (/** @type {number} */ length) =>
    Array.from({ length: Math.floor(length / 10) + 1 }, (_, n) => n * 10);
  const grid = [
    ...marks(width).map((x) =>
      line([
        { x, y: 0 },
        { x, y: depth },
      ]),
    ),
    ...marks(depth).map((y) =>
      line([
        { x: 0, y },
        { x: width, y },
      ]),
    ),
  ];
  /**
   * @param {Wire.Point} at
   * @param {number} text
   */
  const label = (at, text, ringed = false) =>
    s(
      "g",
      { transform: `${moveTo(at)} scale(${unit})` },
      ringed && s("circle", { r: 1.7 }),
      s("text", { y: 0.7 }, text),
    );
  const stacked = pieces.map(outlined).sort((a, b) => level(a) - level(b));
  return s(
    "svg.plan",
    { viewBox: `${-6 * unit} ${-depth - 2 * unit} ${width + 9 * unit} ${depth + 7 * unit}` },
    s("path.grid", { d: grid.join("") }),
    s("rect", { y: -depth, width, height: depth }),
    marks(width).map((x) => label({ x, y: -2.5 * unit }, x)),
    marks(depth).map((y) => label({ x: -3 * unit, y }, y)),
    stacked.map((piece) => s("path", { class: piece.kind, d: ring(outline(piece)) })),
    pieces.map((piece, index) => label(piece, index + 1, true)),
  );
}

/** @param {import("./layouts.js").Layout} layout */
export function printout(layout) {
  const rows = layout.pieces.map((piece, index) => {
    const cells = {
      name: nameOf(piece),
      nature: describePiece(outlined(piece)),
      x: number(piece.x),
      y: number(piece.y),
      size: dimensions(piece),
      angle: piece.shape ? `${number(piece.angle)}°` : "",
    };
    return h(
      "tr",
      {},
      h("th", {}, index + 1),
      COLUMNS.map((column) => h("td", { class: column }, cells[column])),
    );
  });
  const heads = COLUMNS.map((column) => h("th", {}, t(`piece.${column}`)));
  return [
    h("h1", {}, layoutName(layout)),
    h("p", {}, t("print.help", { width: number(layout.width), depth: number(layout.depth) })),
    plan(layout),
    h("table", {}, h("thead", {}, h("tr", {}, h("td"), heads)), h("tbody", {}, rows)),
  ];
}
