// Taking a game elsewhere: a link, a file, a fork.

import { badge } from "../board/emblems.js";
import { forkChoices } from "../hosting/choices.js";
import { botLevel } from "../lobby/levels.js";
import { attempt, dialog, notify } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { field } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { gameHash, gameLink } from "../page/links.js";
import { commandButton } from "../page/presses.js";
import { keepHost, keysOf, sit } from "../service/keyring.js";
import { t } from "../words/words.js";

/** The seconds that a bot waits before each command, so that people can follow. */
export const PACE = { watching: 1.1, playing: 0.7 };

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export const localOnly = () => LOOPBACK.includes(location.hostname) && h("small", {}, t("invite.local"));

/**
 * A link to copy. Where the clipboard is out of reach, as it is on plain HTTP, the button selects it.
 * @param {string} label
 * @param {string} link
 */
export function linkField(label, link) {
  const text = h("input", { readonly: true, value: link, focus: () => text.select() });
  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      notify(t("link.copied"));
    } catch {
      text.focus();
      notify(t(document.execCommand("copy") ? "link.copied" : "link.copy"));
    }
  }
  return h("div.link", {}, field(label, text), h("button.primary", { click: copy }, icon("link"), t("copy")));
}

/**
 * @param {string} title
 * @param {string} link
 * @param {string} warning
 */
export const showLink = (title, link, warning) => dialog(title, h("p", {}, warning), linkField(title, link));

/**
 * Offer each link that would work for whoever is given it.
 * @param {import("../game/game.js").Game} game
 */
export function openShare({ routes: { id }, moment, latest: { view } }) {
  const { invite, spectator } = keysOf(id);
  const closed = view.settings.visibility === "private" && !view.imported;
  const watch = closed ? spectator : null;
  const waiting = view.status === "lobby" && !view.imported;
  dialog(
    t("link"),
    waiting && invite && linkField(t("invite.link"), gameLink(id, { invite })),
    closed && !watch
      ? h("p", {}, t("share.private"))
      : [
          linkField(t("share.watch"), gameLink(id, { watch })),
          !waiting && linkField(t("share.moment"), gameLink(id, { at: moment.seq, watch })),
          localOnly(),
        ],
  );
}

/** @param {import("../game/game.js").Game} game */
export async function download(game) {
  const url = URL.createObjectURL(await game.routes.log());
  h("a", { href: url, download: `escarmouche-${new Date().toISOString().slice(0, 10)}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * Copy the game and go there, with the visitor in one seat, or none, and bots in the others.
 * @param {import("../game/game.js").Game} game
 * @param {number | null} mine
 * @param {Wire.NewFork} fork
 * @param {(id: string) => void} [prepare] Called before the copy opens.
 */
export async function openFork({ routes, view }, mine, fork, prepare) {
  const bots = view.sides.map(({ seat }) => (seat === mine ? null : botLevel()));
  const created = await routes.fork({ ...fork, bots, pace: mine === null ? PACE.watching : PACE.playing });
  keepHost(created);
  const token = mine === null ? null : created.seat_tokens?.[mine];
  if (token) sit(created.id, token);
  prepare?.(created.id);
  location.hash = gameHash(created.id);
}

/**
 * Ask which side to take in a copy of the game as it stands at the moment on show. Bots take the others.
 * @param {import("../game/game.js").Game} game
 */
export function playOn(game) {
  const { view, seq } = game.moment;
  const choices = forkChoices();
  /** @param {number | null} mine */
  const fork = (mine) => attempt(() => openFork(game, mine, { ...choices.fields(), at: seq }));
  const sides = view.sides.filter((side) => !side.resigned);
  dialog(
    t("fork"),
    h("p", {}, t("fork.help")),
    choices.element,
    sides.map(({ seat }) =>
      commandButton({ class: "choice" }, fork(seat), badge(seat), t("fork.as", { name: game.player(seat) })),
    ),
    commandButton({}, fork(null), t("fork.bots")),
  );
}
