// The table of the editor: pieces to select and drag, and two handles that turn and size the selected one.

import { Camera, zoomControls } from "../board/camera.js";
import { listen } from "../board/gestures.js";
import { ground } from "../board/ground.js";
import { apart, depthIn, line, moveTo, outline, ring } from "../board/shapes.js";
import { terrain } from "../board/terrain.js";
import { fill, h, s } from "../page/dom.js";
import { byTouch } from "../page/presses.js";
import { number, t } from "../words/words.js";
import { nameOf, onTable, outlined, turned } from "./pieces.js";

/** @typedef {import("./pieces.js").Placed} Placed */

/** In pixels: a handle's radius, its distance from the piece, and by how much a finger may miss. */
const [HANDLE, STALK, MISS] = [12, 24, 9];
const SIGNS = { turn: "M4.5-2A5 5 0 105 1.5M5.2-6v4.2H1", size: "M-4.5-4.5l9 9M-4.5 0v-4.5H0M4.5 0v4.5H0" };

/**
 * @param {number} value
 * @param {number} step
 */
const snapped = (value, step) => Math.round(value / step) * step;

/** @param {Placed} piece */
export const dimensions = ({ shape, length, width }) =>
  shape ? `${number(length)} × ${number(width)} cm` : `⌀ ${number(length)} cm`;

/**
 * @param {import("./editing.js").Editing} editing
 * @param {AbortSignal} signal
 */
export function canvas(editing, signal) {
  const [floor, scenery] = [s("g"), s("g")];
  const backdrop = s("svg.scenery", { "aria-hidden": true }, floor, scenery);
  const surface = s("svg.surface.in-play", {
    tabindex: 0,
    role: "application",
    "aria-label": t("editor.keys"),
  });
  const caption = h("p.caption", { "aria-live": "polite" });
  const board = h("div.board", {}, backdrop, surface, caption);
  const camera = new Camera(board, [surface, backdrop]);
  board.append(zoomControls(camera));
  /** @type {import("./layouts.js").Layout | undefined} */
  let drawn;
  let frame = 0;

  /** @param {Placed} piece A handle that would be off the table takes the other side of its piece. */
  function handles(piece) {
    const out = STALK / camera.scale;
    const { width, depth } = editing.layout;
    /**
     * @param {"turn" | "size"} name
     * @param {Wire.Point} offset
     */
    function handle(name, { x, y }) {
      const sides = /** @type {const} */ ([
        [1, 1],
        [-1, -1],
        [-1, 1],
        [1, -1],
      ]);
      const places = sides.map(([sx, sy]) => ({ name, at: onTable(piece, { x: sx * x, y: sy * y }) }));
      const inside = places.find(({ at }) => at.x >= 0 && at.y >= 0 && at.x <= width && at.y <= depth);
      return inside ? [inside] : [];
    }
    const corner = { x: piece.length / 2 + out * 0.6, y: -piece.width / 2 - out * 0.6 };
    return [
      ...(piece.shape ? handle("turn", { x: 0, y: piece.width / 2 + out }) : []),
      ...handle("size", corner),
    ];
  }

  function paint() {
    const { layout, piece } = editing;
    const table = { width: layout.width, depth: layout.depth, terrain: [] };
    if (table.width !== drawn?.width || table.depth !== drawn.depth) {
      fill(floor, ground(table));
      camera.lay(table);
    }
    if (layout.pieces !== drawn?.pieces) fill(scenery, terrain(layout.pieces.map(outlined)));
    drawn = layout;
    fill(
      surface,
      piece && s("path.selection", { d: ring(outline(outlined(piece))) }),
      (piece ? handles(piece) : []).flatMap(({ name, at }) => [
        piece && s("path.stalk", { d: line([piece, at]) }),
        s(
          "g.handle",
          { "data-handle": name, transform: `${moveTo(at)} scale(${1 / camera.scale})` },
          s("circle", { r: HANDLE }),
          s("path", { d: SIGNS[name] }),
        ),
      ]),
    );
    const place = piece && `(${number(piece.x)} ; ${number(piece.y)})`;
    const facts = piece
      ? [nameOf(piece), place, dimensions(piece), piece.angle && `${number(piece.angle)}°`]
      : [];
    caption.textContent = facts.filter(Boolean).join(" · ");
  }

  function draw() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(paint);
  }

  /**
   * Of several pieces, the smallest: a large one can be taken elsewhere.
   * @param {Wire.Point} at
   */
  function pieceAt(at) {
    const slack = (byTouch() ? MISS : 2) / camera.scale;
    const hits = editing.layout.pieces.filter((piece) => depthIn(outline(outlined(piece)), at) >= -slack);
    return hits.sort((a, b) => a.length * a.width - b.length * b.width)[0];
  }

  /** @param {Wire.Point} at */
  const handleAt = (at) =>
    editing.piece &&
    handles(editing.piece).find(
      (handle) => apart(handle.at, at) * camera.scale < HANDLE + (byTouch() ? 4 : 0),
    );

  /** @param {Wire.Point} from */
  function grab(from) {
    const handle = handleAt(from);
    const piece = handle ? editing.piece : pieceAt(from);
    if (!piece) return undefined;
    editing.select(piece.id);
    const local = (/** @type {Wire.Point} */ { x, y }) =>
      turned({ x: x - piece.x, y: y - piece.y }, -piece.angle);
    const bearing = (/** @type {Wire.Point} */ at) => (Math.atan2(local(at).y, local(at).x) * 180) / Math.PI;
    /**
     * @param {Wire.Point} to
     * @param {"x" | "y"} axis
     */
    const grown = (to, axis) => 2 * (local(to)[axis] - local(from)[axis]) * Math.sign(local(from)[axis]);
    /** @param {Wire.Point} to */
    const carry = (to) => {
      const change = !handle
        ? { x: snapped(piece.x + to.x - from.x, 0.5), y: snapped(piece.y + to.y - from.y, 0.5) }
        : handle.name === "turn"
          ? { angle: snapped(piece.angle + bearing(to) - bearing(from), 5) }
          : {
              length: snapped(piece.length + grown(to, "x"), 0.5),
              width: snapped(piece.width + grown(to, "y"), 0.5),
            };
      editing.adjust(change, carry);
    };
    return carry;
  }

  const centre = () => editing.piece ?? { x: editing.layout.width / 2, y: editing.layout.depth / 2 };
  listen(surface, camera, {
    grab,
    pick: (at, by) => by !== "keyboard" && !handleAt(at) && editing.select(pieceAt(at)?.id ?? ""),
    // The keyboard's cursor is the selected piece itself.
    point: (at, by) => at && by === "keyboard" && editing.adjust({ x: at.x, y: at.y }, surface),
    cursor: centre,
    neighbour(step) {
      const { pieces } = editing.layout;
      const here = editing.piece ? pieces.indexOf(editing.piece) : step > 0 ? -1 : 0;
      editing.select(pieces.at((here + step) % pieces.length)?.id ?? "");
      return centre();
    },
  });
  surface.addEventListener("keydown", (event) => {
    const { piece } = editing;
    if (!piece || event.ctrlKey || event.metaKey || event.altKey) return;
    const growth = { "+": 1, "=": 1, "-": -1 }[event.key];
    if (event.key.toLowerCase() === "r")
      editing.adjust({ angle: piece.angle + (event.shiftKey ? -15 : 15) }, "turn");
    else if (growth) {
      const width = Math.round(piece.width * (1 + growth / piece.length) * 100) / 100;
      editing.adjust({ length: piece.length + growth, width }, "size");
    } else if (event.key === "Delete" || event.key === "Backspace") editing.remove();
    else if (event.key === "Escape") editing.select("");
    else return;
    event.preventDefault();
  });

  // The handles keep their size on the screen, whatever the zoom.
  const observers = [new ResizeObserver(draw), new MutationObserver(draw)];
  for (const observer of observers) {
    observer.observe(surface, { attributeFilter: ["viewBox"] });
    signal.addEventListener("abort", () => observer.disconnect());
  }
  return { element: h("div.easel", {}, board), surface, draw };
}
