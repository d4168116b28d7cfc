// Entering a roll: face by face, or as a number of successes.

import { portrait } from "../board/emblems.js";
import { breakdown, die } from "../game/dice.js";
import { combatantOf } from "../game/figures.js";
import { fill, h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { recall, remember } from "../page/memory.js";
import { count, lookUp, t } from "../words/words.js";

const FACES = [1, 2, 3, 4, 5, 6];
const WAYS = /** @type {const} */ (["faces", "successes"]);

/**
 * @param {import("../game/game.js").Game} game
 * @param {Wire.Schemas["DiceNeeded"]} needed
 * @param {(faces: number[], keyed?: boolean) => void} enter
 * @param {AbortSignal} signal
 * @returns {import("./pad.js").Keypad}
 */
export function diceKeys(game, needed, enter, signal) {
  const { count: size, success, figure, seat, rule } = needed;
  /** @type {number[]} */
  let faces = [];
  const counting = () => success !== null && recall("pad", /** @type {string} */ ("faces")) === "successes";
  const succeeds = (/** @type {number} */ face) => success !== null && face >= success;
  const [ways, tray, keys] = [h("div.segments"), h("div.dice", { role: "status" }), h("div.pad-keys")];

  /** @param {number} value A face, or a number of successes. */
  function withKey(value) {
    if (counting()) return Array.from({ length: size }, (_, index) => (index < value ? 6 : 1));
    return size === 1 ? [value] : [...faces, value].slice(0, size);
  }
  const withoutLast = () => (counting() ? [] : faces.slice(0, -1));
  const values = () => (counting() ? Array.from({ length: size + 1 }, (_, value) => value) : FACES);

  const erase = h(
    "button.tool",
    { title: t("pad.erase"), "aria-label": t("pad.erase"), click: () => enter(withoutLast()) },
    icon("erase"),
  );

  /** The keys stay as they are while faces are entered, so that no quick tap is lost. */
  function lay() {
    /** @param {(typeof WAYS)[number]} way */
    const choose = (way) => () => {
      remember("pad", way);
      lay();
      draw(faces);
    };
    const pressed = counting() ? "successes" : "faces";
    const way = (/** @type {(typeof WAYS)[number]} */ name) =>
      h(
        "button",
        { "data-key": name, "aria-pressed": name === pressed, click: choose(name) },
        t(`pad.${name}`),
      );
    const key = (/** @type {number} */ value) =>
      h(
        "button",
        {
          "data-key": `key ${value}`,
          "aria-label": counting() ? count("successes", value) : null,
          click: () => enter(withKey(value)),
        },
        counting() ? value : die(value, succeeds(value)),
      );
    fill(ways, success === null ? [] : WAYS.map(way));
    fill(keys, values().map(key));
  }

  /** @param {(number | string)[]} entered */
  function draw(entered) {
    faces = entered.map(Number);
    const whole = faces.length === size;
    const successes = faces.filter(succeeds).length;
    fill(
      tray,
      faces.map((face) => die(face, succeeds(face))),
      Array.from({ length: size - faces.length }, () => h("i.blank")),
      h("b", {}, whole ? success !== null && count("successes", successes) : `${faces.length}/${size}`),
    );
    for (const [value, key] of [...keys.children].entries())
      key.ariaPressed = counting() ? String(whole && value === successes) : null;
    return whole;
  }

  /** @param {KeyboardEvent} event */
  function type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    // By its place too, since a French keyboard's digits need Shift.
    const value = Number(/^(?:Digit)?(\d)$/.exec(/\d/.test(event.key) ? event.key : event.code)?.[1]);
    if (event.key === "Backspace") enter(withoutLast());
    else if (values().includes(value) && !event.repeat) enter(withKey(value), true);
    else return;
    event.preventDefault();
  }
  addEventListener("keydown", type, { signal });

  lay();
  const combatant = combatantOf(game.view, figure ?? "");
  const name = figure ? game.name(figure) : game.player(seat ?? 0);
  const purpose = rule
    .split(".")
    .map((part) => lookUp(`rolling.${part}`))
    .findLast(Boolean);
  const terms = [purpose, success !== null && t("pad.success", { face: success })].filter(Boolean);
  return {
    heading: [
      combatant && portrait(combatant),
      h("h2", {}, t("pad.roll", { name, dice: count("dice", size) })),
    ],
    element: h(
      "div.stack.choices",
      {},
      h(
        "div.pad-pool",
        {},
        h("div", {}, h("p", {}, terms.join(" · ")), breakdown(game.pack, needed.pool)),
        ways,
      ),
      h("div.pad-tray", {}, tray, erase),
      keys,
    ),
    draw,
  };
}
