// Who may watch a new game, and how late.

import { duration } from "../hosting/clocks.js";
import { checkbox, field, select } from "../page/fields.js";
import { recall, remember } from "../page/memory.js";
import { t } from "../words/words.js";

const DELAYS = [0, 30, 120, 600, 3600, 86_400];

export function audienceChoice() {
  /** @type {Required<Pick<Wire.NewGame, "visibility" | "delay">>} */
  const chosen = { visibility: "unlisted", delay: 0, ...recall("audience", {}, "sessionStorage") };
  /** @param {Partial<typeof chosen>} change */
  const choose = (change) => remember("audience", Object.assign(chosen, change), "sessionStorage");

  /**
   * A game cannot be both listed and private, so ticking one box clears the other.
   * @param {"public" | "private"} visibility
   * @param {string} label
   * @returns {HTMLElement}
   */
  function box(visibility, label) {
    const element = checkbox(label, chosen.visibility === visibility, (checked) => {
      choose({ visibility: checked ? visibility : "unlisted" });
      for (const input of boxes.flatMap((other) => [...other.querySelectorAll("input")]))
        if (!element.contains(input)) input.checked = false;
    });
    return element;
  }

  const boxes = [box("public", t("listed")), box("private", t("private.option"))];
  const delays = select(
    DELAYS.map((seconds) => [String(seconds), seconds ? duration(seconds) : t("delay.none")]),
    String(chosen.delay),
    (seconds) => choose({ delay: Number(seconds) }),
  );
  return { delay: field(t("delay"), delays), boxes, fields: () => chosen };
}
