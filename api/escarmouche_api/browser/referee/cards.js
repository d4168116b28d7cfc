// Entering the card that was drawn.

import { badge, EMBLEMS } from "../board/emblems.js";
import { h } from "../page/dom.js";
import { field, select } from "../page/fields.js";
import { sign } from "../panels/round.js";
import { language, say, t } from "../words/words.js";

const EVENT = "event:";

/**
 * How many of each card are left, after what the command has done so far.
 * @param {Wire.View} view
 * @param {readonly Wire.Event[]} events
 */
function deckAfter(view, events) {
  let deck = { ...view.deck };
  for (const event of events) {
    if (event.type === "round_started") deck = { ...event.deck };
    else if (event.type === "card_drawn") deck[event.card] = (deck[event.card] ?? 1) - 1;
  }
  return deck;
}

/**
 * @param {import("../game/game.js").Game} game
 * @param {import("./supply.js").Need} need
 * @param {(cards: string[]) => void} enter
 * @returns {import("./pad.js").Keypad}
 */
export function cardKeys(game, { needed, events }, enter) {
  const choices = needed.kind === "card" ? needed.choices : [];
  const deck = deckAfter(game.view, events);
  const happenings = choices.flatMap((card) => {
    const entry = card.startsWith(EVENT) && game.pack.events[card.slice(EVENT.length)];
    return entry ? [/** @type {const} */ ([card, say(entry.name)])] : [];
  });
  happenings.sort((a, b) => a[1].localeCompare(b[1], language()));
  const which = select([["event", t("pad.event.any")], ...happenings], "event", (card) => enter([card]));
  const naming = field(t("pad.event"), which);

  /** @param {string} card */
  function button(card) {
    const [kind, seat] = card.split(":");
    const [art, title] = seat
      ? [badge(Number(seat), EMBLEMS.banner), game.player(Number(seat))]
      : kind === "patrol"
        ? [sign(EMBLEMS.eye), t("card.patrol")]
        : [sign(EMBLEMS.scroll), t("card.event")];
    const click = () => enter([kind === "event" ? which.value : card]);
    return h(
      "button",
      { class: kind, "data-seat": seat, "data-card": card, "data-key": card, click },
      art,
      h("span", {}, title),
      h("small", {}, `× ${deck[card] ?? 1}`),
    );
  }
  const of = (/** @type {string} */ kind) => choices.filter((card) => card === kind);
  const buttons = [
    ...choices.filter((card) => card.startsWith("seat:")),
    ...of("patrol"),
    ...of("event"),
  ].map(button);

  /** @param {(number | string)[]} entered */
  function draw([picked = ""]) {
    const card = String(picked).startsWith(EVENT) ? "event" : picked;
    for (const key of buttons) key.ariaPressed = String(key.dataset.card === card);
    if (card === "event") which.value = String(picked);
    naming.classList.toggle("wanted", card === "event");
    return !!card;
  }

  const fresh = events.findLast(({ type }) => type === "round_started" || type === "card_drawn");
  return {
    heading: [h("h2", {}, t(fresh?.type === "round_started" ? "pad.shuffle" : "pad.card"))],
    element: h("div.stack.choices", {}, h("div.pad-cards", {}, buttons), happenings.length > 0 && naming),
    draw,
  };
}
