// The board always holds the latest view. Animation only shows how it came about, over a bounded
// time, so the page cannot fall behind the game however fast commands arrive.

import { combatantOf, figureOf } from "../game/figures.js";
import { calm, s } from "../page/dom.js";
import { apart, between, line, moveTo } from "./shapes.js";
import { combatant } from "./tokens.js";

/** The milliseconds that one command may take to show. */
const BUDGET = 1700;
const SHOTS = ["fire", "suppress", "return_fire", "opportunity_fire", "watch"];

/** @param {Wire.Point} at */
const placed = (at) => `translate(${at.x}px, ${-at.y}px)`;

/** @param {readonly Wire.Point[]} path */
const lengths = (path) => path.map((point, index) => apart(path[index - 1] ?? point, point));

/** @param {Wire.Event} event */
function duration(event) {
  if (event.type === "figure_moved") return 220 + 18 * lengths(event.path).reduce((sum, leg) => sum + leg, 0);
  if (event.type === "attack_made" || event.type === "spell_cast") return 420;
  return ["figure_wounded", "figure_healed", "figure_slain"].includes(event.type) ? 160 : 0;
}

/**
 * Cut short whatever is moving.
 * @param {import("./board.js").Board} board
 */
export function settle(board) {
  for (const animation of board.surface.getAnimations({ subtree: true })) {
    if (!(animation instanceof CSSAnimation)) animation.cancel();
  }
  board.effects.replaceChildren();
}

/**
 * @param {import("./board.js").Board} board It already shows `after`.
 * @param {Wire.View} before
 * @param {Wire.View} after
 * @param {readonly Wire.Event[]} events
 */
export function animate(board, before, after, events) {
  if (calm() || document.hidden) return;
  if (board.effects.childElementCount > 12 || events.some((event) => event.type === "undone")) settle(board);
  const total = events.reduce((sum, event) => sum + duration(event), 0);
  const haste = Math.min(1, BUDGET / (total || 1));
  const play = new Playlet(board, before, after, total * haste);
  for (const event of events) {
    const time = duration(event) * haste;
    play.act(event, time);
    play.now += time;
  }
  play.walk();
}

/** One command's events, laid end to end in time. */
class Playlet {
  now = 0;
  /** @type {Map<string, { at: Wire.Point, time: number }[]>} */
  #tracks = new Map();
  /** @type {Map<string, SVGElement>} */
  #dying = new Map();

  /**
   * @param {import("./board.js").Board} board
   * @param {Wire.View} before
   * @param {Wire.View} after
   * @param {number} length
   */
  constructor(board, before, after, length) {
    this.board = board;
    this.before = before;
    this.after = after;
    this.length = length;
  }

  /**
   * @param {Wire.Event} event
   * @param {number} time
   */
  act(event, time) {
    switch (event.type) {
      case "figure_moved":
        return this.#move(event.figure, event.path, time);
      case "attack_made":
        if (SHOTS.includes(event.manner))
          return this.#shoot(event.attacker, event.target, event.manner, time);
        return this.#strike(event.attacker, event.target, time);
      case "spell_cast":
        if (event.worked && event.caster !== event.target)
          this.#shoot(event.caster, event.target, "spell", time);
        return this.#burst(
          event.worked ? event.target : event.caster,
          event.worked ? "spell" : "fizzle",
          time,
        );
      case "figure_wounded":
        this.#burst(event.figure, "wound", 0);
        return this.#float(event.figure, `−${event.amount}`, "wound");
      case "figure_healed":
        return this.#float(event.figure, `+${event.amount}`, "heal");
      case "figure_slain":
        return this.#slay(event.figure);
      case "objective_taken":
        return this.#burst(event.objective, "prize", 0);
      case "hostile_arrived":
        return this.#burst(event.hostile.id, "wound", 0);
      case "reaction_taken":
      case "marker_taken":
        return this.#burst(event.fighter, "prize", 0);
    }
  }

  /** Start each figure along all that it walks in this command. */
  walk() {
    for (const [id, track] of this.#tracks) {
      const node = this.board.node(id) ?? this.#dying.get(id);
      const [first, last] = [track[0], track.at(-1)];
      if (!node || !first || !last || !this.length) continue;
      const stops = [{ ...first, time: 0 }, ...track, { ...last, time: this.length }];
      const frames = stops.map(({ at, time }) => ({
        transform: placed(at),
        offset: Math.min(1, time / this.length),
      }));
      node.animate(frames, this.length);
    }
  }

  /** @param {string} id */
  #where(id) {
    return this.#tracks.get(id)?.at(-1)?.at ?? (figureOf(this.before, id) ?? figureOf(this.after, id))?.at;
  }

  /**
   * @param {string} id
   * @param {readonly Wire.Point[]} path
   * @param {number} time
   */
  #follow(id, path, time) {
    const legs = lengths(path);
    const whole = legs.reduce((sum, leg) => sum + leg, 0) || 1;
    let gone = 0;
    const stops = path.map((at, index) => {
      gone += legs[index] ?? 0;
      return { at, time: this.now + time * Math.min(0.999, gone / whole) };
    });
    this.#tracks.set(id, [...(this.#tracks.get(id) ?? []), ...stops]);
  }

  /**
   * @param {SVGElement} node
   * @param {Keyframe[]} frames
   * @param {number} duration
   * @param {number} [delay] From now.
   */
  #flash(node, frames, duration, delay = 0) {
    this.board.effects.append(node);
    const animation = node.animate(frames, { duration, delay: this.now + delay });
    animation.onfinish = () => node.remove();
  }

  /**
   * @param {string} id
   * @param {readonly Wire.Point[]} path
   * @param {number} time
   */
  #move(id, path, time) {
    this.#follow(id, path, time);
    this.#flash(
      s("path.wake", { d: line(path) }),
      [{ opacity: 0 }, { opacity: 0.8 }, { opacity: 0 }],
      time + 900,
    );
  }

  /**
   * @param {string} attacker
   * @param {string} target
   * @param {string} kind
   * @param {number} time
   */
  #shoot(attacker, target, kind, time) {
    const [from, to] = [this.#where(attacker), this.#where(target)];
    if (!from || !to) return;
    const d = line([from, to]);
    this.#flash(
      s("path.tracer", { d, class: kind }),
      [{ opacity: 0.9 }, { opacity: 0.7 }, { opacity: 0 }],
      time + 800,
    );
    const angle = `rotate(${Math.atan2(from.y - to.y, to.x - from.x)}rad)`;
    const flight = [from, to].map((at) => ({ transform: `${placed(at)} ${angle}`, opacity: 1 }));
    for (let volley = 0; volley < (kind === "suppress" ? 3 : 1); volley++) {
      const arrow = s("path.missile", { class: kind, d: "M0 0l-1.3-.6v.4H-4v.4h2.7v.4z" });
      this.#flash(arrow, flight, time, volley * 110);
    }
  }

  /**
   * @param {string} attacker
   * @param {string} target
   * @param {number} time
   */
  #strike(attacker, target, time) {
    const [from, to] = [this.#where(attacker), this.#where(target)];
    if (!from || !to) return;
    this.#follow(attacker, [from, between(from, to, 0.45), from], time * 0.7);
    const slash = s("path.slash", {
      d: "M-2.4 2Q-.6-.8 2.4-2Q.2 .2-2.4 2M-2-2.2Q.8-.6 2 2.2Q-.2 0-2-2.2",
      transform: moveTo(to),
    });
    this.#flash(slash, [{ opacity: 1 }, { opacity: 1 }, { opacity: 0 }], 500, time * 0.35);
  }

  /**
   * @param {string} id
   * @param {string} kind
   * @param {number} delay
   */
  #burst(id, kind, delay) {
    const at = this.#where(id);
    if (!at) return;
    const frames = [
      { transform: `${placed(at)} scale(.6)`, opacity: 1 },
      { transform: `${placed(at)} scale(2.2)`, opacity: 0 },
    ];
    this.#flash(s("circle.burst", { class: kind, r: 2 }), frames, 600, delay);
  }

  /**
   * @param {string} id
   * @param {string} text
   * @param {string} kind
   */
  #float(id, text, kind) {
    const at = this.#where(id);
    if (!at) return;
    const frames = [1, 3.5, 5].map((rise, step) => ({
      transform: placed({ x: at.x, y: at.y + rise }),
      opacity: step < 2 ? 1 : 0,
    }));
    this.#flash(s("text.floater", { class: kind }, text), frames, 1300);
  }

  /** @param {string} id */
  #slay(id) {
    const figure = combatantOf(this.before, id);
    const at = this.#where(id);
    if (!figure || !at) return;
    const ghost = combatant({ ...figure, at: { ...at, z: 0 } });
    ghost.removeAttribute("data-figure");
    this.#dying.set(id, ghost);
    const end = this.now + 600;
    this.#flash(
      ghost,
      [{ opacity: 1 }, { opacity: 1, offset: this.now / end }, { opacity: 0 }],
      end,
      -this.now,
    );
  }
}
