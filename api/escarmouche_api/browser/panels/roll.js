// The last roll, in one line, for a screen with no room for the chronicle.

import { faces, roller } from "../game/dice.js";
import { h, refresh } from "../page/dom.js";
import { t } from "../words/words.js";

/**
 * @param {import("../game/game.js").Game} game
 * @param {() => void} tellMore
 */
export function lastRoll(game, tellMore) {
  const element = h("button.last-roll", { title: t("roll.last"), click: tellMore });

  function draw() {
    const roll = game.lastEvent(({ type }) => type === "dice_rolled");
    // A phone's masthead has no room for this mark.
    const mark = game.view.settings.chance === "table" && h("span.state.real", {}, t("real_table"));
    if (roll?.type === "dice_rolled") refresh(element, mark, h("bdi", {}, roller(game, roll)), faces(roll));
    else refresh(element, mark, h("i", {}, t("roll.none")));
  }
  return { element, draw };
}
