// What is announced over the table as it happens: a new round, a card, the dice.

import { fill, h } from "../page/dom.js";
import { say, t } from "../words/words.js";
import { faces, roller } from "./dice.js";

const SHOWN_FOR = 3200;

/** @param {import("./game.js").Game} game */
export function herald(game) {
  const banner = h("div.banner");
  const tray = h("div.tray");
  const element = h("div.herald", { "aria-hidden": true }, banner, tray);

  /**
   * @param {HTMLElement} place
   * @param {HTMLElement} news
   */
  function post(place, news) {
    fill(place, news);
    setTimeout(() => news.remove(), SHOWN_FOR);
  }

  /** @param {Wire.Event} event */
  function headline(event) {
    if (event.type === "round_started") return [t("round", { round: event.round })];
    if (event.type === "card_drawn" && event.card === "patrol") return [t("card.patrol")];
    if (event.type === "undone") return [t("undone")];
    const happening = event.type === "event_card_played" && game.pack.events[event.event];
    return happening ? [say(happening.name)] : [];
  }

  /** @param {readonly Wire.Event[]} events None clears what is on show. */
  function announce(events) {
    if (!events.length) for (const place of [banner, tray]) fill(place);
    const headlines = [...new Set(events.flatMap(headline))].slice(-3);
    if (headlines.length) post(banner, h("p", {}, headlines.join(" · ")));
    const rolls = events.filter((event) => event.type === "dice_rolled").slice(-2);
    const rows = rolls.map((roll) => h("p", {}, h("span", {}, roller(game, roll)), faces(roll)));
    if (rows.length) post(tray, h("div", {}, rows));
  }
  return { element, announce };
}
