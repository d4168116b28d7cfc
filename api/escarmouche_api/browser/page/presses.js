// A control that sends a command acts only on what the user saw when they began to press.
//
// Such a control rests for a glance whenever it appears, is uncovered or changes its meaning. A press counts
// if it began after that rest, and is not the second half of a double tap, click or keystroke.

import { h } from "./dom.js";

/** Milliseconds to take in a control, and the longest gap within a double tap. */
const GLANCE = 450;
/** Pixels between the two halves of a double tap, at most. */
const NEAR = 40;

/** The latest press. `by` is `mouse`, `touch`, `pen` or `keyboard`. */
let press = { began: -Infinity, by: "keyboard", key: "", x: 0, y: 0, second: false };
/** Whether the click to come is a key's, and when a pointer last rose. A screen reader's follows neither. */
let keyed = false;
let released = -Infinity;
/** @type {EventTarget | null} */
let clickedInto = null;

/** When each control's rest ended. @type {WeakMap<Element, { ended: number }>} */
const rests = new WeakMap();

/**
 * @param {Event} event
 * @param {string} by
 * @param {{ key?: string, x?: number, y?: number, repeat?: boolean }} where
 */
function begin({ timeStamp: began }, by, { key = "", x = 0, y = 0, repeat = false }) {
  const alike = key === press.key && Math.hypot(x - press.x, y - press.y) < NEAR;
  press = { began, by, key, x, y, second: repeat || (alike && began - press.began < GLANCE) };
  keyed = key === "Enter" || key === " ";
}

const first = { capture: true };
addEventListener("pointerdown", (event) => begin(event, event.pointerType, event), first);
addEventListener(
  "pointerup",
  ({ timeStamp }) => {
    released = timeStamp;
  },
  first,
);
addEventListener("keydown", (event) => begin(event, "keyboard", event), first);
addEventListener(
  "click",
  (event) => {
    if (!keyed && event.timeStamp - released > GLANCE) begin(event, "keyboard", { key: "click" });
    keyed = false;
  },
  first,
);
addEventListener("focusin", ({ target }) => {
  clickedInto = press.by === "keyboard" ? null : target;
});

/** A finger or a pen is imprecise and cannot point first, so it only ever picks: Confirm sends. */
export const byTouch = () => press.by === "touch" || press.by === "pen";

/** Whether the focus is where a click left it, and not where the keyboard took it. */
export const focusIsIncidental = () => document.activeElement === clickedInto;

/**
 * Whether the press in hand may work this control.
 * @param {Element} control
 */
export const meant = (control) => !press.second && press.began >= (rests.get(control)?.ended ?? Infinity);

/**
 * Call this when a command button has changed its meaning, or with what holds some that were out of sight.
 * @param {Element} root
 */
export function renew(root) {
  for (const control of root.matches(".command") ? [root] : root.querySelectorAll(".command")) {
    const rest = { ended: Infinity };
    rests.set(control, rest);
    const end = () => {
      if (rests.get(control) !== rest) return;
      rest.ended = performance.now();
      control.ariaDisabled = null;
    };
    // Not at once, so that `refresh` finds a new button equal to the one that it would replace.
    queueMicrotask(() => control.setAttribute("aria-disabled", "true"));
    // From the frame that paints it, which in a hidden tab is when the user comes back.
    requestAnimationFrame(() => setTimeout(end, GLANCE));
  }
}

/**
 * The only kind of button that may send a command.
 * @param {import("./dom.js").Attributes} attributes
 * @param {(event: Event) => unknown} act
 * @param {(import("./dom.js").Child | import("./dom.js").Child[])[]} label
 */
export function commandButton(attributes, act, ...label) {
  const click = (/** @type {Event} */ event) => (meant(button) ? act(event) : event.preventDefault());
  const button = h("button.command", { ...attributes, click }, ...label);
  renew(button);
  return button;
}

/**
 * Have a checkbox that sends a command take only the presses that such a button would.
 * @param {HTMLElement} label
 */
export function commandCheckbox(label) {
  const box = /** @type {HTMLInputElement} */ (label.querySelector("input"));
  box.classList.add("command");
  box.addEventListener("click", (event) => meant(box) || event.preventDefault());
  renew(box);
  return label;
}

document.addEventListener("visibilitychange", () => renew(document.body));
