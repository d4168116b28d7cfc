// How well the bots that this browser seats play.

import { h } from "../page/dom.js";
import { recall, remember } from "../page/memory.js";
import { t } from "../words/words.js";

const LEVELS = /** @type {const} */ (["novice", "tactician", "strategist"]);

/** @returns {(typeof LEVELS)[number]} */
export function botLevel() {
  const kept = recall("level", /** @type {unknown} */ (null));
  return LEVELS.find((level) => level === kept) ?? "tactician";
}

export function levelChooser() {
  const about = h("small", { role: "status" });
  const buttons = LEVELS.map((level) => {
    function click() {
      remember("level", level);
      draw();
    }
    return h("button", { click }, t(`level.${level}`));
  });

  function draw() {
    for (const [place, button] of buttons.entries())
      button.ariaPressed = String(LEVELS[place] === botLevel());
    about.textContent = t(`level.${botLevel()}.help`);
  }
  draw();
  return h("div.levels", {}, h("div.segments", { role: "group", "aria-label": t("level") }, buttons), about);
}
