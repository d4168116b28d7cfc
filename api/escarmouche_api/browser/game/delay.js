// A game's delay for spectators: whether this viewer is held to it, and how to say so.

import { duration } from "../hosting/clocks.js";
import { h } from "../page/dom.js";
import { keysOf } from "../service/keyring.js";
import { t } from "../words/words.js";

/** @param {Wire.View} view */
const delayOf = (view) => (view.imported ? 0 : view.settings.delay);

/**
 * The seconds by which what this viewer is shown trails the game.
 * @param {import("./game.js").Game} game
 */
export function lagOf({ routes, latest: { view } }) {
  const live = view.seat !== null || routes.token === keysOf(routes.id).host;
  return live ? 0 : delayOf(view);
}

/** @param {number} seconds */
export const behind = (seconds) => t("delay.watching", { time: duration(seconds) });

/**
 * For the game's heading: that it is private, and that others are behind.
 * @param {import("./game.js").Game} game
 */
export function audienceChips(game) {
  const { view } = game.latest;
  const time = duration(delayOf(view));
  return [
    view.settings.visibility === "private" && !view.imported && h("span.state", {}, t("private")),
    delayOf(view) > lagOf(game) &&
      h("span.state", { title: t("delay.help", { time }) }, t("delay.playing", { time })),
  ];
}
