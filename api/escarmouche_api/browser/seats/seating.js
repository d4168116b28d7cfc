// Inviting, taking a seat, choosing among one's seats, and saying why a visitor has none.

import { badge } from "../board/emblems.js";
import { muster } from "../lobby/muster.js";
import { botAgainst } from "../lobby/starting.js";
import { attempt } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { gameLink } from "../page/links.js";
import { commandButton } from "../page/presses.js";
import { keep, keysOf, share, sit, stand } from "../service/keyring.js";
import { GameRoutes } from "../service/routes.js";
import { t } from "../words/words.js";
import { linkField, localOnly } from "./sharing.js";

/** @typedef {import("../game/game.js").Game} Game */

/** The games whose last seat may just have gone to this very tab. @type {WeakSet<Game>} */
const joining = new WeakSet();

/**
 * @param {Game} game
 * @param {string} invite
 * @param {() => void} reopen
 */
function joinForm(game, invite, reopen) {
  const { routes, pack, view } = game;
  const band = muster({ id: view.settings.pack, pack }, view.players.length);
  const submit = attempt(async () => {
    const player = await band.player();
    joining.add(game);
    try {
      const { token } = await new GameRoutes(routes.id, null).join({ ...player, invite });
      if (token) sit(routes.id, token);
    } catch (error) {
      joining.delete(game);
      game.go(game.index);
      throw error;
    }
    reopen();
  });
  return h(
    "form.asking.seating",
    { submit },
    h("header", {}, h("h2", {}, t("join.title"))),
    h("div.choices", {}, band.element),
    h("button.primary", { type: "submit" }, t("join")),
    keysOf(routes.id).seats.length > 0 &&
      h("button", { click: () => chooseAgain(routes.id, reopen) }, t("join.again")),
  );
}

/**
 * @param {string} id
 * @param {() => void} reopen
 */
export function chooseAgain(id, reopen) {
  keep(id, { shared: false });
  stand(id, "undecided");
  reopen();
}

/**
 * @param {Game} game
 * @param {() => void} reopen
 */
export function seating(game, reopen) {
  const { id } = game.routes;
  const { invite, host } = keysOf(id);
  if (invite && game.view.seat === null) return joinForm(game, invite, reopen);
  const seatBot = attempt(() => {
    const taken = game.view.players.map((player) => player.band);
    return new GameRoutes(id, host ?? null).join(botAgainst(game.pack, taken));
  });
  return h(
    "div.stack.seating",
    {},
    h("h2", {}, t("invite.waiting")),
    invite
      ? [
          h("p.hint", {}, t("invite.help")),
          linkField(t("invite.link"), gameLink(id, { invite })),
          localOnly(),
        ]
      : game.view.seat === null && h("p.hint", {}, t("invite.needed")),
    host && commandButton({}, seatBot, t("invite.bot")),
  );
}

/**
 * Why a visitor who came to play is only watching, if that is so.
 * @param {Game} game
 */
export function seatNote(game) {
  const { view } = game.latest;
  const { invite, host } = keysOf(game.routes.id);
  const seatless = view.seat === null && !joining.has(game);
  const turnedAway = seatless && invite && !host && view.status !== "lobby" && !view.result;
  const mishap = game.mishap ?? (turnedAway ? "full" : null);
  return mishap && note(`${t(`mishap.${mishap}`)} ${seatless ? t("mishap.watching") : ""}`);
}

/** @param {string} words */
const note = (words) => h("p.note", {}, icon("warning"), h("span", {}, words));

/**
 * @param {import("./entry.js").SeatQuestion} question
 * @param {() => void} reopen
 */
export function seatChooser({ id, seats, mishap }, reopen) {
  /** @param {string | null} token */
  const take = (token) => () => {
    if (token) sit(id, token);
    else stand(id, "watching");
    reopen();
  };
  function takeAll() {
    for (const { token } of seats) share(id, token);
    reopen();
  }
  const { host, spectator } = keysOf(id);
  const mayWatch = seats[0]?.view.settings.visibility !== "private" || !!(host ?? spectator);
  return [
    h("h1", {}, t("seats.which")),
    mishap && note(t(`mishap.${mishap}`)),
    h("p.hint", {}, t("seats.help")),
    ...seats.map(({ token, view: { seat, players, pending } }) =>
      commandButton(
        { class: "choice" },
        take(token),
        badge(seat),
        h("span", {}, t("seats.as", { name: players.find((player) => player.seat === seat)?.name ?? "" })),
        pending.some((decision) => decision.seat === seat) && h("b", {}, t("turn.yours")),
      ),
    ),
    mayWatch &&
      seats.length > 1 &&
      h("button.choice", { click: takeAll }, icon("dice"), h("span", {}, t("shared.all"))),
    mayWatch && h("button.choice", { click: take(null) }, icon("eye"), h("span", {}, t("seats.watch"))),
  ];
}
