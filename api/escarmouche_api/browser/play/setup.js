// The placements of the set-up. Each starts from the service's suggestion.

import { portrait } from "../board/emblems.js";
import { circled } from "../board/marks.js";
import { apart } from "../board/shapes.js";
import { combatant, objective, sentinel } from "../board/tokens.js";
import { refusal } from "../explain/links.js";
import { nameOf } from "../game/figures.js";
import { fill, h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { byTouch } from "../page/presses.js";
import { t } from "../words/words.js";
import { asking, confirmButton } from "./asking.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** Milliseconds that a drag rests before the service is asked. */
const REST = 120;
/** Pixels by which a finger may miss what it means to take. */
const MISS = 8;

/**
 * Where things stand while the player arranges them, and the controls that send it or start over.
 * @param {Turn} turn
 * @param {string} label
 * @param {[id: string, at: Wire.Point][]} suggested
 * @param {(places: Map<string, Wire.Point>) => Wire.Command} commandFor
 * @param {() => void} draw
 */
function arrangement(turn, label, suggested, commandFor, draw) {
  const places = turn.draft.places ?? new Map(suggested);
  turn.draft.places = places;
  const objection = h("p.objection", { role: "status" });
  const confirm = confirmButton(turn, label);
  const restore = h("button", { click: () => put(...suggested) }, icon("undo"), t("place.restore"));
  let waiting = 0;

  /** @param {[id: string, at: Wire.Point][]} moved */
  function put(...moved) {
    for (const [id, at] of moved) places.set(id, at);
    draw();
    const command = commandFor(places);
    restore.disabled = JSON.stringify([...places]) === JSON.stringify(suggested);
    confirm.offer(null);
    clearTimeout(waiting);
    const mine = setTimeout(async () => {
      if (turn.signal.aborted) return;
      const preview = restore.disabled ? null : await turn.preview(command);
      const refused = preview && !preview.legal && refusal(preview);
      if (mine !== waiting) return;
      fill(objection, refused);
      confirm.offer(refused ? null : command);
    }, REST);
    waiting = mine;
  }
  turn.game.on("reconnect", put, turn.signal);
  return { places, put, foot: [objection, h("div.commit", {}, confirm.element, restore)] };
}

/**
 * @param {Turn} turn
 * @param {Wire.Asked<"objective" | "sentinel">} decision
 */
export function placement(turn, { kind, default: suggested }) {
  const { board, game } = turn;
  const start = "at" in suggested ? suggested.at : { x: 0, y: 0 };
  const base = kind === "sentinel" ? game.pack.numbers.base : game.pack.numbers.objective_base;
  const type = kind === "sentinel" ? "place_sentinel" : "place_objective";
  /** @returns {Wire.Point} */
  const at = () => places.get(kind) ?? start;
  const command = () => /** @type {const} */ ({ type, at: at() });
  const { places, put, foot } = arrangement(turn, t("place"), [[kind, start]], command, draw);

  function draw() {
    const marker = { id: "", at: { ...at(), z: 0 }, base, height: 0, holder: null, carrier: null };
    board.mark([circled(marker, "chosen"), (kind === "sentinel" ? sentinel : objective)(marker)]);
  }

  const move = (/** @type {Wire.Point} */ to) => put([kind, to]);
  board.use({ pick: move, grab: (from) => (apart(from, at()) < base ? move : undefined) }, at());
  board.light(turn.options.region ?? []);
  put();
  return asking(t(`ask.${kind}`), [h("p.hint", {}, t(`${kind}.help`))], foot);
}

/**
 * @param {Turn} turn
 * @param {Wire.Asked<"deployment">} decision
 */
export function deployment(turn, { seat, default: suggested }) {
  const { board, game, view } = turn;
  const { places, put, foot } = arrangement(
    turn,
    t("deploy"),
    suggested.type === "deploy" ? suggested.placements.map(({ fighter, at }) => [fighter, at]) : [],
    (places) => ({ type: "deploy", placements: [...places].map(([fighter, at]) => ({ fighter, at })) }),
    draw,
  );
  const band = () =>
    (view.sides[seat]?.reserve ?? []).map((fighter) => ({
      ...fighter,
      at: { ...fighter.at, ...places.get(fighter.id), z: 0 },
    }));
  const roster = h("div.roster");
  let chosen = band()[0]?.id ?? "";

  function draw() {
    const fighters = band();
    board.inspect(chosen);
    const held = fighters.find((fighter) => fighter.id === chosen);
    board.mark([held && circled(held, "chosen"), ...fighters.map(combatant)]);
    fill(
      roster,
      fighters.map((fighter) =>
        h(
          "button.choice",
          { "aria-pressed": fighter === held, "data-key": fighter.id, click: () => choose(fighter.id) },
          portrait(fighter),
          h("span", {}, nameOf(game.pack, fighter)),
        ),
      ),
    );
  }

  /** @param {string} id */
  function choose(id) {
    chosen = id;
    draw();
  }

  const move = (/** @type {Wire.Point} */ to) => put([chosen, to]);

  /**
   * Take the nearest fighter whose base is within `slack` of a place.
   * @param {Wire.Point} at
   * @param {(fighter: Wire.Fighter) => number} slack
   */
  function take(at, slack) {
    const [nearest] = band()
      .filter((fighter) => apart(fighter.at, at) < fighter.base / 2 + slack(fighter))
      .sort((a, b) => apart(a.at, at) - apart(b.at, at));
    if (nearest) choose(nearest.id);
    return !!nearest;
  }

  /** A pick that would stack the chosen fighter on another must have been meant for that other. */
  const room = (/** @type {Wire.Fighter} */ { id }) =>
    id === chosen ? 0 : (band().find((fighter) => fighter.id === chosen)?.base ?? 0) / 2;
  const miss = () => (byTouch() ? MISS / board.camera.scale : 0);
  board.use(
    {
      pick: (at) => take(at, (fighter) => Math.max(miss(), room(fighter))) || move(at),
      grab: (at) => (take(at, miss) ? move : undefined),
    },
    places.get(chosen),
  );
  board.light(turn.options.region ?? []);
  put();
  return asking(t("ask.deployment"), [h("p.hint", {}, t("deployment.help")), roster], foot);
}
