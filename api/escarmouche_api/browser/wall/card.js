// One game on the wall.

import { badge, EMBLEMS } from "../board/emblems.js";
import { behind } from "../game/delay.js";
import { seatName } from "../game/figures.js";
import { h, refresh } from "../page/dom.js";
import { gameHash } from "../page/links.js";
import { glance } from "../service/groups.js";
import { percent, t } from "../words/words.js";

/** @typedef {import("../service/groups.js").Group} Group */
/** @typedef {import("../service/groups.js").ListedGame} ListedGame */

/** @param {ListedGame} game */
const titleOf = ({ name, players }) =>
  name ?? (players.map((player) => seatName(player.name)).join(` ${t("versus")} `) || t("game.untitled"));

/**
 * @param {Group} group
 * @param {ListedGame} game
 */
const linkTo = (group, { id }) => gameHash(id, { group: group.spectator_token });

/**
 * @param {ListedGame} game
 * @param {Wire.Schemas["Standings"]} [standings]
 */
function sides({ players, result, status }, standings) {
  return players.map(({ seat, name }) => {
    const side = status === "playing" ? standings?.sides[seat] : undefined;
    const won = result?.winners.includes(seat);
    const chance = side && percent(side.win_chance);
    return h(
      "span.side",
      {},
      badge(seat, won ? EMBLEMS.crown : undefined),
      h("bdi", {}, seatName(name)),
      won && result?.winners.length === 1 && h("span.unseen", {}, t("wall.winner")),
      chance &&
        h(
          "small",
          { role: "img", "aria-label": t("wall.chance", { chance }), title: t("wall.chance", { chance }) },
          chance,
        ),
      h("b", {}, result?.scores[seat] ?? side?.score),
    );
  });
}

/**
 * @param {Group} group
 * @param {ListedGame} game
 */
export const resultRow = (group, game) =>
  h(
    "li",
    {},
    h(
      "a",
      { href: linkTo(group, game), "data-key": game.id },
      h("span.sides", {}, sides(game)),
      game.name && h("small", {}, game.name),
    ),
  );

/**
 * @param {Group} group
 * @param {ListedGame} first
 */
export function card(group, first) {
  const [heading, facts, scores] = [h("h2"), h("small"), h("span.sides")];
  const picture = h("img", { hidden: true });
  const link = h(
    "a.panel",
    { href: linkTo(group, first), "data-key": first.id },
    heading,
    facts,
    scores,
    h("span.picture", {}, picture),
  );
  /** @type {Awaited<ReturnType<typeof glance>>} */
  let seen = null;

  /** @param {ListedGame} game */
  function draw(game) {
    const { status, round, rounds, delay } = game;
    const stage = round
      ? `${t("round", { round })}/${rounds}`
      : t(status === "lobby" ? "invite.waiting" : `status.${status}`);
    picture.alt = t("wall.table", { title: titleOf(game) });
    refresh(heading, titleOf(game));
    refresh(facts, [stage, delay && behind(delay)].filter(Boolean).join(" · "));
    refresh(scores, sides(game, seen?.standings));
  }

  /**
   * @param {ListedGame} game
   * @param {AbortSignal} signal
   */
  async function update(game, signal) {
    const news = await glance(group, game.id, seen?.version ?? null, signal);
    if (news) {
      seen = news;
      picture.src = `data:image/svg+xml,${encodeURIComponent(news.svg)}`;
      picture.hidden = false;
    }
    draw(game);
  }

  draw(first);
  return { element: h("li", {}, link), update };
}
