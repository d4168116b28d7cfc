// What the controls of all decisions share: their frame, and Confirm.

import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { commandButton, meant, renew } from "../page/presses.js";
import { t } from "../words/words.js";

/** @typedef {import("../page/dom.js").Child} Child */

/**
 * Only the choices scroll, so that the question and what commits to an answer are always in view.
 * @param {string} question
 * @param {(Child | Child[])[]} choices
 * @param {(Child | Child[])[]} foot
 */
export function asking(question, choices, ...foot) {
  return h(
    "div.asking",
    {},
    h("header", {}, h("h2", {}, question)),
    h("div.stack.choices", {}, ...choices),
    ...foot,
  );
}

/**
 * The button that sends the command on show, and nothing else.
 * @param {import("./turn.js").Turn} turn
 * @param {string} [label]
 */
export function confirmButton(turn, label = t("confirm")) {
  /** @type {Wire.Command | null} */
  let offered = null;
  const send = () => offered && turn.send(offered);
  const attributes = { class: "primary confirm", "data-key": "confirm", disabled: true };
  const element = commandButton(attributes, send, icon("check"), label);
  return {
    element,
    /** @param {Wire.Command | null} command */
    offer(command) {
      if (JSON.stringify(command) !== JSON.stringify(offered)) renew(element);
      offered = command;
      element.disabled = !command;
    },
    /** Take the press in hand, which is elsewhere, for one on this button. */
    press: () => meant(element) && send(),
  };
}
