import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { t } from "../words/words.js";

/**
 * Whether to offer hints and reviews, which the service refuses while people play each other without them.
 * @param {import("../game/game.js").Game} game
 */
export function helpAllowed({ latest: { view }, lesson }) {
  if (lesson) return false;
  const people = view.settings.seats - view.players.filter((player) => player.bot).length;
  return view.settings.hints || view.imported || view.status === "finished" || people < 2;
}

/**
 * Tells everyone, players and spectators, that the host has allowed hints. Nobody plays in an import.
 * @param {import("../game/game.js").Game} game
 */
export const hintsChip = ({ view, lesson }) =>
  view.settings.hints &&
  !lesson &&
  !view.imported &&
  h("span.state.hinted", { title: t("hints.on") }, icon("compass"), h("span", {}, t("hints.allowed")));
