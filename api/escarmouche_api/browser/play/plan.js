// Turning what a player points at into a command to preview. Whether it is legal is the service's to say.

import { apart } from "../board/shapes.js";
import { combatantOf } from "../game/figures.js";

/** @typedef {"auto" | Wire.Waypoint["via"]} Way */

/**
 * An order's button: its type, and for a spell its id too.
 * @param {Wire.Command} command
 */
export const verbOf = (command) => (command.type === "cast" ? `cast ${command.spell}` : command.type);

/** @param {Wire.Command} command */
export const targetOf = (command) =>
  ("target" in command ? command.target : "objective" in command ? command.objective : null) ?? null;

/** What a click on a figure most likely means, when no order says. */
const INSTINCTS = ["strike", "fire", "charge", "interact"];

/** Centimetres between two bases, seen from above, under which they may be taken to touch. */
const SEEMS_TOUCHED = 1.5;

/** @param {Wire.Command} command */
export const leavesTheGround = (command) => "allow" in command && !!command.allow?.length;

export class Plan {
  /** The order that is being prepared. @type {string | null} */
  verb = null;
  /** `auto` leaves the route to the service; any other way adds a leg to `legs` at each pick. @type {Way} */
  way = "auto";
  /** @type {Wire.Waypoint[]} */
  legs = [];
  /** The command that Confirm would send. @type {Wire.Command | null} */
  command = null;
  /** The order whose button was pressed, which a click on a figure does not trade for another. */
  #asked = "";

  /**
   * @param {Wire.View} view
   * @param {Wire.Fighter} fighter
   * @param {Wire.Options} options
   * @param {Plan} [earlier] What was prepared before the controls were taken away.
   */
  constructor(view, fighter, { options, reach }, earlier) {
    this.view = view;
    this.fighter = fighter;
    this.options = options;
    this.mayMove = !!reach;
    this.allow = reach?.allow;
    this.mayRiskAJump = !!reach?.risky.length;
    this.choose(null);
    if (!earlier) return;
    ({ verb: this.verb, way: this.way, legs: this.legs, command: this.command } = earlier);
    this.#asked = earlier.#asked;
  }

  get commands() {
    return this.command ? [this.command] : [];
  }

  get plotted() {
    return this.way !== "auto" && this.legs.length > 0;
  }

  /** @param {string | null} verb */
  optionsFor(verb) {
    return this.options.filter(({ command }) => verbOf(command) === verb);
  }

  /**
   * Switch to another order, keeping the target if it suits.
   * @param {string | null} verb Null starts over.
   */
  choose(verb) {
    const target = verb && this.command && targetOf(this.command);
    const offered = this.optionsFor(verb).map(({ command }) => command);
    this.verb = verb ?? (this.mayMove ? "move" : null);
    this.#asked = verb ?? "";
    this.way = "auto";
    this.legs = [];
    const obvious =
      offered.find((command) => targetOf(command) === target) ?? (offered.length === 1 ? offered[0] : null);
    this.command = verb === "move" ? null : (obvious ?? null);
  }

  /**
   * @param {Way} way
   * @param {Wire.Preview | null} preview Of the command so far, whose route the new legs then continue.
   */
  travel(way, preview) {
    this.way = way;
    const routed = this.command?.type === "move" && preview?.legal ? preview.route?.path : null;
    this.#plot(way === "auto" ? [] : (routed ?? this.legs));
  }

  dropLeg() {
    this.#plot(this.legs.slice(0, -1));
  }

  /** @param {Wire.Waypoint[]} legs */
  #plot(legs) {
    this.legs = legs;
    this.verb = "move";
    this.command = legs.length ? { type: "move", path: legs } : null;
  }

  /** @param {Wire.Command} command */
  pin(command) {
    this.command = command;
    this.verb = verbOf(command);
    if (command.type !== "move") return;
    this.#asked = "";
    this.legs = (command.path ?? []).map((leg) => ({ via: "walk", ...leg }));
  }

  /**
   * What pointing at a place means, plainest first: where no walk leads, a climb or a jump may.
   * @param {Wire.Point} at
   * @param {string | null} figure
   * @returns {Wire.Command[]}
   */
  meanings(at, figure) {
    const aimed = figure && this.#against(figure);
    if (aimed) return [aimed];
    const objective = this.#objectiveInQuestion(figure);
    if (objective) return [{ type: "interact", objective }];
    if (!this.mayMove || figure === this.fighter.id) return [];
    if (this.way !== "auto") return [{ type: "move", path: [...this.legs, { ...at, via: this.way }] }];
    return [
      { type: "move", to: at },
      { type: "move", to: at, allow: this.allow },
    ];
  }

  /**
   * The objective that a pick asks about, where no order on it is offered: its refusal says why.
   * @param {string | null} figure
   */
  #objectiveInQuestion(figure) {
    const objective = Object.values(this.view.objectives).find(({ id }) => id === figure);
    if (!objective) return null;
    const gap = apart(objective.at, this.fighter.at) - (objective.base + this.fighter.base) / 2;
    const moving = this.#asked === "move" || this.way !== "auto";
    return !this.mayMove || (gap < SEEMS_TOUCHED && !moving) ? objective.id : null;
  }

  /**
   * @param {string} target
   * @returns {Wire.Command | undefined}
   */
  #against(target) {
    const figure = combatantOf(this.view, target);
    const enemy = !!figure && !("seat" in figure && figure.seat === this.fighter.seat);
    if (enemy && this.plotted) return { type: "charge", target, path: this.legs };
    // A charge that climbs or jumps may have more dice, but its risk is the player's to choose.
    const merit = (/** @type {Wire.Option} */ { command, odds }) =>
      leavesTheGround(command) ? -1 : (odds?.dice ?? 0);
    const best = (/** @type {string | null} */ verb) =>
      this.optionsFor(verb)
        .filter(({ command }) => targetOf(command) === target)
        .sort((a, b) => merit(b) - merit(a))[0]?.command;
    const model = this.optionsFor(this.#asked)[0]?.command;
    /** @type {Wire.Command} */
    const charge = { type: "charge", target, allow: this.allow };
    if (figure && model && "target" in model)
      return best(this.#asked) ?? (model.type === "charge" ? charge : { ...model, target });
    const offered = [this.verb, ...INSTINCTS].map(best).find(Boolean);
    if (offered || !enemy) return offered;
    // Nothing is on offer against this enemy: the refusal of the likeliest order says why.
    const shoots =
      this.view.activation?.may_act && this.fighter.profile.weapons.some((weapon) => weapon.range);
    return shoots ? { type: "fire", target } : this.mayMove ? charge : { type: "strike", target };
  }
}
