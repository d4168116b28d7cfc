import { combatantOf } from "../game/figures.js";
import { fill, h, s } from "../page/dom.js";
import { t } from "../words/words.js";
import { Camera } from "./camera.js";
import { listen } from "./gestures.js";
import { ground, zones } from "./ground.js";
import { region } from "./marks.js";
import { apart, depthIn, moveTo, outline } from "./shapes.js";
import { describePiece, level, terrain } from "./terrain.js";
import { combatant, objective, remains, sentinel } from "./tokens.js";

/**
 * What the decision in hand does with the table.
 * @typedef {object} Tool
 * @property {(at: Wire.Point | null, figure: string | null) => void} [point]
 * @property {(at: Wire.Point, figure: string | null) => void} pick
 * @property {(at: Wire.Point) => ((to: Wire.Point) => void) | undefined} [grab]
 */

/** The table, to scale. The scenery is drawn once, under a second drawing that holds all that changes. */
export class Board {
  /** @type {Wire.View | null} */
  view = null;
  /** @type {Tool | null} */
  #tool = null;
  /** @type {Map<string, { figure: Wire.Figure, node: SVGElement }>} */
  #drawn = new Map();
  #cursor = { x: 45, y: 45 };
  /** Told of each pick, and whether it fell on a fighter or a hostile. @type {(combatant: boolean) => void} */
  onPick = () => {};
  /** Told which figure is pointed at or picked, if any. @type {(figure: string | null) => void} */
  onPoint = () => {};

  #scenery = s("svg.scenery", { "aria-hidden": true });
  #zones = s("g");
  #fallen = s("g");
  #figures = s("g");
  #crosshair = s("path.crosshair", { d: "M-2.4 0h1.6m1.6 0h1.6M0-2.4v1.6m0 1.6v1.6" });
  #caption = h("p.caption", { "aria-live": "polite" });
  #area = s("g");
  #under = s("g");
  #over = s("g");
  effects = s("g.effects");
  surface = s("svg.surface", { tabindex: 0, role: "application", "aria-label": t("board") }, [
    this.#zones,
    this.#fallen,
    this.#area,
    this.#under,
    this.#figures,
    this.#over,
    this.effects,
    this.#crosshair,
  ]);
  element = h("div.board", {}, this.#scenery, this.surface, this.#caption);
  camera = new Camera(this.element, [this.surface, this.#scenery]);

  /**
   * @param {(figure: string) => string} name
   * @param {(figure: string) => void} inspect Called with a figure that is pointed at.
   */
  constructor(name, inspect) {
    this.inspect = inspect;
    /**
     * @param {Wire.Point | null} at
     * @param {string} by
     */
    const notice = (at, by) => {
      const figure = at && this.#figureAt(at, by);
      if (at) this.#cursor = at;
      if (figure) inspect(figure);
      this.#crosshair.setAttribute("transform", moveTo(this.#cursor));
      this.#crosshair.classList.toggle("shown", !!at && by === "keyboard");
      this.#caption.textContent = figure ? name(figure) : at ? this.#describe(at) : "";
      return figure;
    };
    listen(this.surface, this.camera, {
      point: (at, by) => {
        const figure = notice(at, by);
        this.#tool?.point?.(at, figure);
        this.onPoint(figure);
      },
      pick: (at, by) => {
        const figure = notice(at, by);
        this.onPick(!!figure && !!this.view && !!combatantOf(this.view, figure));
        this.#tool?.pick(at, figure);
        this.onPoint(figure);
      },
      grab: (at) => this.#tool?.grab?.(at),
      cursor: () => this.#cursor,
      neighbour: (step) => this.#neighbour(step),
    });
  }

  /**
   * @param {Tool | null} tool
   * @param {Wire.Point} [from] Where the keyboard's cursor starts.
   */
  use(tool, from) {
    this.#tool = tool;
    this.#cursor = from ?? this.#cursor;
    this.#crosshair.setAttribute("transform", moveTo(this.#cursor));
    this.surface.classList.toggle("in-play", !!tool);
    this.light([]);
    this.mark([]);
  }

  /**
   * @param {readonly Wire.Region[]} regions Where something may go.
   * @param {readonly Wire.Region[]} [further] Where it may also go by climbing or jumping.
   * @param {readonly Wire.Region[]} [risky] Where it may go only by a jump that can fail.
   */
  light(regions, further = [], risky = []) {
    fill(this.#area, region(regions), region(further, "further"), region(risky, "risky"));
  }

  /** @param {(SVGElement | false | null | undefined)[]} marks Lines and rings go under the figures, to hide none. */
  mark(marks) {
    const drawn = marks.filter((mark) => !!mark);
    const floats = (/** @type {SVGElement} */ mark) => mark.matches(".tag, .peril, .token");
    fill(
      this.#under,
      drawn.filter((mark) => !floats(mark)),
    );
    fill(this.#over, drawn.filter(floats));
  }

  /** Whether no decision is using the table. */
  get free() {
    return !this.#tool;
  }

  /** A layer under the figures, for marks that outlast a decision. */
  layer() {
    return this.surface.insertBefore(s("g"), this.#under);
  }

  /** @param {Wire.View} view */
  show(view) {
    const before = this.view;
    this.view = view;
    if (view.table !== before?.table && JSON.stringify(view.table) !== JSON.stringify(before?.table)) {
      fill(this.#scenery, ground(view.table), terrain(view.table.terrain));
      this.camera.lay(view.table);
    }
    if (view.sides !== before?.sides) fill(this.#zones, zones(view.sides));
    const combatants = [...Object.values(view.hostiles), ...Object.values(view.fighters)];
    // From the bottom up, so that no figure hides the health under its neighbour.
    combatants.sort((a, b) => a.at.y - b.at.y);
    const objectives = Object.values(view.objectives);
    const drawn = new Map();
    /**
     * @template {Wire.Figure} F
     * @param {F[]} figures
     * @param {(figure: F) => SVGElement} draw
     */
    const place = (figures, draw) =>
      figures.map((figure) => {
        const known = this.#drawn.get(figure.id);
        const entry = known?.figure === figure ? known : { figure, node: redrawn(known?.node, draw(figure)) };
        drawn.set(figure.id, entry);
        return entry.node;
      });
    const nodes = [
      ...place(
        objectives.filter((marker) => !marker.carrier),
        objective,
      ),
      ...place(
        combatants.filter((figure) => figure.health > 0),
        combatant,
      ),
      ...place(
        objectives.filter((marker) => marker.carrier),
        objective,
      ),
      ...place(Object.values(view.sentinels), sentinel),
    ];
    this.#drawn = drawn;
    const present = this.#figures.children;
    if (nodes.length !== present.length || nodes.some((node, index) => node !== present[index]))
      fill(this.#figures, nodes);
    fill(this.#fallen, combatants.filter((figure) => figure.health === 0).map(remains));
    this.#crown(view.activation && view.fighters[view.activation.fighter]);
  }

  /** @param {string} id */
  node(id) {
    return this.#drawn.get(id)?.node;
  }

  /** @param {Wire.Fighter | null | undefined} active */
  #crown(active) {
    for (const halo of this.#figures.querySelectorAll(".halo")) halo.remove();
    for (const token of this.#figures.querySelectorAll(".active")) token.classList.remove("active");
    const node = active && this.node(active.id);
    node?.classList.add("active");
    node?.firstElementChild?.prepend(s("circle.halo", { r: 20 }));
  }

  /**
   * The nearest figure, with more slack for a finger. A fighter wins over the marker that it stands on.
   * @param {Wire.Point} at
   * @param {string} by
   */
  #figureAt(at, by) {
    let best = { id: /** @type {string | null} */ (null), gap: (by === "touch" ? 9 : 2) / this.camera.scale };
    for (const { figure } of this.#drawn.values()) {
      const edge = apart(figure.at, at) - figure.base / 2;
      const gap = "carrier" in figure ? Math.max(0, edge) : edge;
      if (gap < best.gap) best = { id: figure.id, gap };
    }
    return best.id;
  }

  /** @param {number} step */
  #neighbour(step) {
    const figures = [...this.#drawn.values()]
      .flatMap(({ figure }) => ("carrier" in figure && figure.carrier ? [] : [figure]))
      .sort((a, b) => a.id.localeCompare(b.id));
    const here = figures.findIndex((figure) => apart(figure.at, this.#cursor) === 0);
    const { x, y } =
      figures.at(here < 0 ? Math.min(0, step) : (here + step) % figures.length)?.at ?? this.#cursor;
    return { x, y };
  }

  /** @param {Wire.Point} at */
  #describe(at) {
    if (!this.view) return "";
    const pieces = this.view.table.terrain.filter((piece) => depthIn(outline(piece), at) >= 0);
    const [top] = pieces.sort((a, b) => level(b) - level(a));
    return top ? [top.name, describePiece(top)].filter(Boolean).join(" · ") : "";
  }
}

/**
 * Keep the element, so that a move under way is not cut short by a wound or a marker.
 * @param {SVGElement | undefined} node
 * @param {SVGElement} fresh
 */
function redrawn(node, fresh) {
  if (!node) return fresh;
  for (const { name, value } of fresh.attributes) node.setAttribute(name, value);
  node.replaceChildren(...fresh.childNodes);
  return node;
}
