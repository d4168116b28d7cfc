// The card just drawn, the round and its patrols; and the mission.

import { badge, EMBLEMS } from "../board/emblems.js";
import { h, refresh, s } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { sharedBriefings } from "../referee/curtain.js";
import { count, say, t } from "../words/words.js";

/** @param {string} d */
export const sign = (d) => s("svg.sign", { viewBox: "-12 -12 24 24", "aria-hidden": true }, s("path", { d }));

/**
 * @param {import("../game/game.js").Game} game
 * @param {number} draw The seq of the draw, which tells two like cards in a row apart.
 */
function card(game, draw) {
  const { view, pack } = game;
  const [kind, seat] = view.card?.split(":") ?? ["back"];
  const happening = pack.events[view.event_cards.at(-1) ?? ""];
  const [art, title] =
    kind === "seat"
      ? [badge(Number(seat), EMBLEMS.banner), game.player(Number(seat))]
      : kind === "patrol"
        ? [sign(EMBLEMS.eye), t("card.patrol")]
        : kind === "event"
          ? [sign(EMBLEMS.scroll), happening ? say(happening.name) : t("card.event")]
          : [sign(EMBLEMS.star), null];
  return h(
    "div.card",
    {
      class: kind,
      "data-seat": seat,
      "data-draw": draw,
      role: "img",
      "aria-label": `${t("card")} ${title ?? "–"}`,
    },
    art,
    title && h("span", {}, title),
  );
}

/** @param {import("../game/game.js").Game} game */
export function roundPanel(game) {
  const pile = h("div.pile");
  const facts = h("div.facts");
  const element = h("section.panel.round", {}, pile, facts);

  function draw() {
    const { view, pack } = game;
    const drawn = game.lastEvent(({ type }) => type === "card_drawn");
    refresh(pile, card(game, drawn?.seq ?? 0));
    const patrols = { drawn: view.patrols, of: pack.numbers.patrol_cards };
    const left = Object.values(view.deck).reduce((sum, cards) => sum + cards, 0);
    refresh(
      facts,
      h(
        "h2",
        {},
        view.round ? t("round.of", { round: view.round, rounds: view.rounds }) : t(`status.${view.status}`),
      ),
      h(
        "p.patrols",
        { title: t("patrols.help") },
        Array.from({ length: patrols.of }, (_, index) =>
          h("i", { class: index < patrols.drawn ? "drawn" : null }, sign(EMBLEMS.eye)),
        ),
        h("span", {}, t("patrols", patrols)),
      ),
      view.round > 0 && h("p.deck", {}, count("cards", left)),
    );
  }
  return { element, draw };
}

/** @param {import("../game/game.js").Game} game */
export function missionPanel(game) {
  const element = h("section.panel.mission", { tabindex: 0, "aria-label": t("tab.mission") });

  /**
   * @param {string} heading
   * @param {{ name: Wire.Text, text: Wire.Text | null } | undefined} entry
   * @param {SVGElement} [mark]
   */
  const part = (heading, entry, mark) =>
    entry &&
    h(
      "div",
      {},
      h("h2", {}, mark, heading),
      h("h3", {}, say(entry.name)),
      entry.text && h("p", {}, say(entry.text)),
    );

  function draw() {
    const { view, pack } = game;
    const news = game.lastEvent(({ type }) => type === "event_card_played" || type === "round_started");
    const briefing = view.seat === null ? null : view.briefings[view.seat];
    refresh(
      element,
      part(t("scenario"), pack.scenarios[view.scenario ?? ""]) ?? h("p", {}, t("scenario.none")),
      part(t("briefing.yours"), pack.briefings[briefing ?? ""], icon("lock")),
      sharedBriefings(game),
      news?.type === "event_card_played" && part(t("card.latest"), pack.events[news.event]),
    );
  }
  return { element, draw };
}
