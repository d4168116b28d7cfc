// How far a fighter of any side could move and shoot, were it activated on the table on show.

import { circled, region, tag, trail } from "../board/marks.js";
import { apart, between, moveTo } from "../board/shapes.js";
import { combatantOf } from "../game/figures.js";
import { fill, h, s } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { targetOf } from "../play/plan.js";
import { supposing } from "../service/explanations.js";
import { list, number, t } from "../words/words.js";

/** Milliseconds that the pointer, or the game, rests before the service is asked. */
const REST = 200;

/** Centimetres from the middle of a range's label to the table's edge, at least: it is drawn larger on a phone. */
const MARGIN = { x: 11, y: 2.5 };

const ATTACKS = /** @type {const} */ (["fire", "cast", "charge"]);

/**
 * The enemies that these orders could be given against.
 * @param {Wire.Pack} pack
 * @param {Wire.Options} options
 * @param {(typeof ATTACKS)[number][]} types
 */
function targets(pack, { options }, ...types) {
  const attacks = options
    .map(({ command }) => command)
    .filter((command) => types.some((type) => type === command.type))
    .filter((command) => command.type !== "cast" || pack.spells[command.spell]?.target === "enemy");
  return [...new Set(attacks.flatMap((command) => targetOf(command) ?? []))];
}

/**
 * A ring for each weapon and for the longest hostile spell, measured from the base.
 * Its length is written where it is likeliest to be on the table.
 * @param {Wire.Pack} pack
 * @param {Wire.View} view
 * @param {Wire.Fighter} fighter
 */
function ranges(pack, { table }, { at, base, profile }) {
  const corner = { x: at.x < table.width / 2 ? table.width : 0, y: at.y < table.depth / 2 ? table.depth : 0 };
  const spells = profile.spells
    .flatMap((id) => pack.spells[id] ?? [])
    .filter(({ target }) => target === "enemy");
  const lengths = [
    ...profile.weapons.map(({ range }) => range),
    Math.max(0, ...spells.map(({ range }) => range)),
  ];
  return [...new Set(lengths.flatMap((range) => range || []))].flatMap((range) => {
    const ring = { r: range + base / 2, transform: moveTo(at) };
    const { x, y } = between(at, corner, ring.r / apart(at, corner));
    const label = {
      x: Math.max(MARGIN.x, Math.min(x, table.width - MARGIN.x)),
      y: Math.max(MARGIN.y, Math.min(y, table.depth - MARGIN.y)),
    };
    return [
      s("g.trail.range", {}, s("circle.casing", ring), s("circle.core", ring)),
      tag(label, t("reach.range", { range: number(range) })),
    ];
  });
}

/**
 * @param {Wire.Pack} pack
 * @param {Wire.View} view
 * @param {Wire.Fighter} fighter
 * @param {Wire.Options} options
 */
function drawing(pack, view, fighter, options) {
  const { width, depth } = view.table;
  const { area = [], further = [], risky = [] } = options.reach ?? {};
  const figures = (/** @type {(typeof ATTACKS)[number][]} */ ...types) =>
    targets(pack, options, ...types).flatMap((id) => combatantOf(view, id) ?? []);
  // A drawing of its own, which ends at the table's edge.
  return s(
    "svg.reach",
    { y: -depth, width, height: depth, viewBox: `0 ${-depth} ${width} ${depth}`, "data-seat": fighter.seat },
    [region(area), region(further, "further"), region(risky, "risky")],
    figures("fire", "cast").map(({ at }) => trail([fighter.at, at], "threat")),
    figures("charge").map((figure) => circled(figure, "target")),
    ranges(pack, view, fighter),
  );
}

/**
 * It shows for a fighter that is pointed at, unless the table is in use for another decision than whom to
 * activate. The button of a fighter's sheet keeps it on show.
 * @param {import("../game/game.js").Game} game
 * @param {import("../board/board.js").Board} board
 * @param {() => void} redrawSheet
 * @param {AbortSignal} signal
 */
export function reachOverlay(game, board, redrawSheet, signal) {
  const layer = board.layer();
  /** For the view on show, by fighter. @type {Map<string, Wire.Options | Error>} */
  let answers = new Map();
  let { view } = game;
  /** @type {string | null} */
  let pointed = null;
  /** @type {string | null} */
  let kept = null;
  let waiting = 0;
  signal.addEventListener("abort", () => clearTimeout(waiting));

  /** @param {string | null} id */
  function standing(id) {
    const figure = Object.values(view.fighters).find((fighter) => fighter.id === id);
    return figure?.health ? figure : null;
  }

  function paint() {
    clearTimeout(waiting);
    const fighter = standing(pointed) ?? standing(kept);
    const answer = fighter && answers.get(fighter.id);
    fill(layer, fighter && answer && !(answer instanceof Error) && drawing(game.pack, view, fighter, answer));
    if (fighter && !answer) waiting = setTimeout(() => ask(fighter.id), REST);
  }

  /** @param {string} id */
  async function ask(id) {
    const asked = answers;
    const at = game.live ? null : view.seq;
    asked.set(id, await supposing(game.routesOf(), id, at, signal).catch((error) => error));
    if (asked !== answers || signal.aborted) return;
    paint();
    redrawSheet();
  }

  board.onPoint = (id) => {
    const next = board.free || game.asked?.kind === "activate" ? id : null;
    if (next === pointed) return;
    pointed = next;
    paint();
  };

  /** @param {string} id */
  function keep(id) {
    kept = kept === id ? null : id;
    pointed = null;
    if (answers.get(id) instanceof Error) answers.delete(id);
    paint();
    redrawSheet();
  }

  /** @param {Wire.Options} options */
  function inWords(options) {
    const told = ATTACKS.flatMap((type) => {
      const names = targets(game.pack, options, type).map((id) => game.name(id));
      return names.length ? t(`reach.${type}`, { names: list(names) }) : [];
    });
    return told.join(" ") || t("reach.nobody");
  }

  return {
    draw() {
      if (game.view === view) return;
      ({ view } = game);
      answers = new Map();
      pointed = null;
      paint();
    },
    /**
     * @param {string} id
     * @returns {HTMLElement | null} What this figure's sheet says of it.
     */
    onSheet(id) {
      if (!standing(id)) return null;
      const answer = answers.get(id);
      return h(
        "div.reaching",
        { "data-about": id },
        h(
          "button",
          { "data-key": "reach", "aria-pressed": kept === id, title: t("reach.help"), click: () => keep(id) },
          icon("move"),
          t("reach"),
        ),
        h("p.hint", {}, answer instanceof Error ? answer.message : answer && inWords(answer)),
      );
    },
  };
}
