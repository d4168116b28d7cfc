// The layout being edited: each change is stored at once, and can be taken back.

import { apart } from "../board/shapes.js";
import { notify } from "../page/dialogs.js";
import { remember } from "../page/memory.js";
import { t } from "../words/words.js";
import { storeLayout } from "./layouts.js";
import { SIZES } from "./pieces.js";

/** @typedef {import("./layouts.js").Layout} Layout */
/** @typedef {import("./pieces.js").Placed} Placed */

/** As many as a game can have. */
const MOST_PIECES = 64;

/**
 * @param {number} value
 * @param {{ min: number, max: number }} bounds
 */
const within = (value, { min, max }) => Math.max(min, Math.min(max, value));

export class Editing {
  /** @type {Layout[]} */
  past = [];
  /** @type {Layout[]} */
  future = [];
  #selected = "";
  /** What made the latest change. More from the same drag or field are one step to take back. @type {unknown} */
  #gesture = null;
  #changed;

  /**
   * @param {Layout} layout
   * @param {() => void} changed
   */
  constructor(layout, changed) {
    this.layout = layout;
    this.#changed = changed;
  }

  get piece() {
    return this.layout.pieces.find(({ id }) => id === this.#selected);
  }

  /** @param {Layout} layout Another one, or this one as another tab has left it. */
  open(layout) {
    this.layout = layout;
    this.past = [];
    this.future = [];
    remember("editing", layout.key, "sessionStorage");
    this.select("");
  }

  /** @param {string} id */
  select(id) {
    this.#selected = id;
    this.#gesture = null;
    this.#changed();
  }

  /**
   * @param {Partial<Layout>} change
   * @param {unknown} [gesture]
   */
  change(change, gesture = null) {
    if (gesture === null || gesture !== this.#gesture) this.past.push(this.layout);
    this.future = [];
    this.#become({ ...this.layout, ...change }, gesture);
  }

  /**
   * @param {Layout} layout
   * @param {unknown} gesture
   */
  #become(layout, gesture) {
    this.layout = layout;
    this.#gesture = gesture;
    storeLayout(layout);
    remember("editing", layout.key, "sessionStorage");
    this.#changed();
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const layout = from.pop();
    if (!layout) return;
    to.push(this.layout);
    this.#become(layout, null);
  }

  /**
   * Change the selected piece. Its centre stays on the table, and a circle stays round.
   * @param {Partial<Placed>} change
   * @param {unknown} [gesture]
   */
  adjust(change, gesture) {
    const { piece, layout } = this;
    if (!piece) return;
    const next = { ...piece, ...change };
    if (change.x !== undefined) next.x = within(next.x, { min: 0, max: layout.width });
    if (change.y !== undefined) next.y = within(next.y, { min: 0, max: layout.depth });
    next.length = within(next.length, SIZES);
    next.width = next.shape ? within(next.width, SIZES) : next.length;
    next.angle = next.shape ? ((next.angle % 360) + 360) % 360 : 0;
    if (JSON.stringify(next) === JSON.stringify(piece)) return;
    this.change({ pieces: layout.pieces.map((other) => (other === piece ? next : other)) }, gesture);
  }

  /** @param {Placed} model It is put where there is most room, and selected. */
  add(model) {
    const { pieces } = this.layout;
    if (pieces.length >= MOST_PIECES) return notify(t("editor.full", { most: MOST_PIECES }), "problem");
    const sort = model.id.replace(/-\d+$/, "").slice(0, 30);
    let serial = 1;
    while (pieces.some(({ id }) => id === `${sort}-${serial}`)) serial++;
    this.#selected = `${sort}-${serial}`;
    this.change({ pieces: [...pieces, { ...model, ...roomiest(this.layout, model), id: this.#selected }] });
  }

  remove() {
    const { piece, layout } = this;
    if (piece) this.change({ pieces: layout.pieces.filter((other) => other !== piece) });
  }
}

/**
 * @param {Layout} layout
 * @param {Placed} model
 */
function roomiest({ width, depth, pieces }, model) {
  const reach = (/** @type {Placed} */ piece) => Math.max(piece.length, piece.width) / 2;
  const spots = Array.from({ length: 225 }, (_, cell) => {
    const at = {
      x: Math.round((width * ((cell % 15) + 1)) / 16),
      y: Math.round((depth * (Math.floor(cell / 15) + 1)) / 16),
    };
    const edge = Math.min(at.x, at.y, width - at.x, depth - at.y) - reach(model);
    return {
      at,
      room: Math.min(edge, ...pieces.map((piece) => apart(piece, at) - reach(piece) - reach(model))),
    };
  });
  return spots.reduce((best, spot) => (spot.room > best.room ? spot : best)).at;
}
