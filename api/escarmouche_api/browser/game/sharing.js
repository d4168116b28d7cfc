// Taking a game elsewhere: a link, a file, a fork.

import { badge } from "../board/emblems.js";
import { attempt, dialog, share } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { gameHash, gameLink } from "../page/links.js";
import { keepHost, keysOf, sit } from "../service/keyring.js";
import { t } from "../words/words.js";
import { playerName } from "./figures.js";

/** The seconds that a bot waits before each command, so that people can follow. */
export const PACE = { watching: 1.1, playing: 0.7 };

/** @param {import("./game.js").Game} game */
export function shareMoment({ routes, live, moment, view }) {
  const watch = view.settings.visibility === "private" ? keysOf(routes.id).spectator : null;
  return share(gameLink(routes.id, { at: live ? null : moment.seq, watch }));
}

/** @param {import("./game.js").Game} game */
export async function download(game) {
  const url = URL.createObjectURL(await game.routes.log());
  h("a", { href: url, download: `escarmouche-${new Date().toISOString().slice(0, 10)}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * Ask which side to take in a copy of the game as it stands at the moment on show. Bots take the others.
 * @param {import("./game.js").Game} game
 */
export function playOn({ routes, moment: { seq, view } }) {
  /** @param {number | null} mine */
  const fork = (mine) =>
    attempt(async () => {
      const bots = view.sides.map(({ seat }) => (seat === mine ? null : /** @type {const} */ ("tactician")));
      const created = await routes.fork({
        at: seq,
        bots,
        pace: mine === null ? PACE.watching : PACE.playing,
      });
      keepHost(created);
      const token = mine === null ? null : created.seat_tokens?.[mine];
      if (token) sit(created.id, token);
      location.hash = gameHash(created.id);
    });
  const sides = view.sides.filter((side) => !side.resigned);
  dialog(
    t("fork"),
    h("p", {}, t("fork.help")),
    sides.map(({ seat }) =>
      h("button.choice", { click: fork(seat) }, badge(seat), t("fork.as", { name: playerName(view, seat) })),
    ),
    h("button", { click: fork(null) }, t("fork.bots")),
  );
}
