// A narrow screen has room for one panel under the table, and these tabs choose it. A wide one shows them all.

import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { renew } from "../page/presses.js";
import { t } from "../words/words.js";

/**
 * @typedef {object} Tab
 * @property {import("../words/words.js").Suffix<"tab">} name Its label is the words for `tab.NAME`.
 * @property {import("../page/icons.js").IconName} sign
 * @property {HTMLElement} element Its tab is hidden while it is.
 */

/**
 * @param {import("../game/game.js").Game} game
 * @param {import("../board/board.js").Board} board
 * @param {Tab[]} panels
 */
export function tabs(game, board, panels) {
  const entries = panels.map(({ name, sign, element }) => {
    element.dataset.panel = name;
    const tab = h("button", { "data-tab": name, click: () => open(name) }, icon(sign), t(`tab.${name}`));
    return { name, tab, panel: element };
  });
  const element = h(
    "nav.tabs",
    { "aria-label": t("tabs") },
    entries.map(({ tab }) => tab),
  );
  /** The decision, or the command on the pad, that the desk was last opened for. @type {unknown} */
  let asked;

  /** @param {Tab["name"]} wanted */
  function open(wanted) {
    for (const { name, tab, panel } of entries) {
      if (name === wanted && panel.isConnected && !panel.offsetParent) renew(panel);
      panel.classList.toggle("open", name === wanted);
      tab.ariaPressed = String(name === wanted);
    }
  }

  function draw() {
    const asking = game.supply.order ?? game.asked?.id;
    if (asking && asking !== asked && game.live) open("desk");
    asked = asking;
    element.classList.toggle("awaited", !!game.asked);
    for (const { tab, panel } of entries) tab.hidden = panel.hidden;
  }

  // A player who has opened the sheets goes on reading them, until a pick is plainly an order.
  board.onPick = (combatant) => {
    const deciding = game.live && (game.asked || game.supply.order || game.amendment.written.open);
    if (deciding ? !combatant : combatant) open(deciding ? "desk" : "sheet");
  };
  open("desk");
  return { element, draw, open };
}
