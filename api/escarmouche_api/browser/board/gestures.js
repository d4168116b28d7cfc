// Mouse, fingers and keys all come down to pointing at a place and picking it.

import { focusIsIncidental } from "../page/presses.js";

/**
 * @typedef {object} Hands
 * @property {(at: Wire.Point | null, by: string) => void} point
 * @property {(at: Wire.Point, by: string) => void} pick
 * @property {(at: Wire.Point) => ((to: Wire.Point) => void) | undefined} grab What dragging from here does, if not panning.
 * @property {() => Wire.Point} cursor Where the keyboard's cursor is.
 * @property {(step: number) => Wire.Point} neighbour The figure so many after the one at the cursor.
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {Record<string, number>} */
const STEPS = { n: 1, p: -1 };

/** Pixels that a press may wander and still be a click. */
const SLOP = 6;

/**
 * @param {SVGSVGElement} surface
 * @param {import("./camera.js").Camera} camera
 * @param {Hands} hands
 */
export function listen(surface, camera, hands) {
  /** @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  /** @type {{ start: PointerEvent, moved: boolean, carry: ((to: Wire.Point) => void) | undefined } | null} */
  let press = null;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    fingers.set(event.pointerId, event);
    surface.setPointerCapture(event.pointerId);
    const alone = fingers.size === 1;
    press = { start: event, moved: !alone, carry: alone ? hands.grab(camera.under(event)) : undefined };
  });

  surface.addEventListener("pointermove", (event) => {
    const before = fingers.get(event.pointerId);
    if (!before || !press) return hands.point(camera.under(event), event.pointerType);
    fingers.set(event.pointerId, event);
    const other = [...fingers.values()].find((finger) => finger.pointerId !== event.pointerId);
    if (other)
      return camera.magnify(spread(event, other) / (spread(before, other) || 1), camera.under(other));
    press.moved ||= spread(event, press.start) > SLOP;
    if (!press.moved) return;
    if (press.carry) press.carry(camera.under(event));
    else camera.drag(event.clientX - before.clientX, event.clientY - before.clientY);
  });

  surface.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && press && !press.moved)
      hands.pick(camera.under(event), event.pointerType);
  });
  surface.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  surface.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") hands.point(null, "mouse");
  });

  surface.addEventListener(
    "wheel",
    (event) => {
      // Where the page scrolls, the wheel is the page's unless it is a trackpad's pinch.
      if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight + 1) return;
      event.preventDefault();
      camera.magnify(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), camera.under(event));
    },
    { passive: false },
  );

  surface.addEventListener("blur", () => hands.point(null, "keyboard"));
  surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // After a spectator's click on the table, the arrows are still the replay's.
    const inPlay = surface.classList.contains("in-play");
    const arrow = (inPlay || !focusIsIncidental()) && ARROWS[event.key];
    const step = STEPS[event.key.toLowerCase()];
    const at = hands.cursor();
    const stride = event.shiftKey ? 5 : 1;
    const next = arrow
      ? camera.onTable({ x: at.x + arrow[0] * stride, y: at.y + arrow[1] * stride })
      : step && hands.neighbour(step);
    if (next) {
      camera.reveal(next);
      hands.point(next, "keyboard");
    } else if (event.key === "Enter" || (inPlay && event.key === " ")) hands.pick(at, "keyboard");
    else return;
    event.preventDefault();
  });
}

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
function spread(a, b) {
  return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
}
