// Inviting, taking a seat, choosing among one's seats, and saying why a visitor has none.

import { badge } from "../board/emblems.js";
import { lagOf } from "../game/delay.js";
import { seatName } from "../game/figures.js";
import { clockTerms, duration, forfeitWarning } from "../hosting/clocks.js";
import { hostRoutes } from "../hosting/controls.js";
import { openSeats, roster } from "../hosting/roster.js";
import { muster } from "../lobby/muster.js";
import { botAgainst } from "../lobby/starting.js";
import { attempt } from "../page/dialogs.js";
import { h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { gameLink } from "../page/links.js";
import { commandButton } from "../page/presses.js";
import { invitationTo, keep, keysOf, share, sit, stand } from "../service/keyring.js";
import { GameRoutes } from "../service/routes.js";
import { t } from "../words/words.js";
import { linkField, localOnly } from "./sharing.js";

/** @typedef {import("../game/game.js").Game} Game */

/** The games whose last seat may just have gone to this very tab. @type {WeakSet<Game>} */
const joining = new WeakSet();

/**
 * @param {Game} game
 * @param {NonNullable<ReturnType<typeof invitationTo>>} invitation
 * @param {import("../page/dom.js").Child} seats
 * @param {() => void} reopen
 */
function joinForm(game, { invite, seat }, seats, reopen) {
  const { routes, pack, view } = game;
  const { clock, reserved } = view.settings;
  const fixed = reserved[seat ?? -1];
  const band = muster({ id: view.settings.pack, pack }, seat ?? openSeats(view)[0] ?? 0, false, fixed);
  const unsure = seat === null && !keysOf(routes.id).host && reserved.some((r) => r?.name || r?.band);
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
    h(
      "div.choices",
      {},
      fixed?.name && h("p", {}, t("reserve.yours", { name: fixed.name })),
      unsure && h("p.hint", {}, t("reserve.maybe")),
      lagOf(game) > 0 && note(t("delay.joining", { time: duration(lagOf(game)) })),
      clock && note(clockTerms(clock)),
      band.element,
      seats,
    ),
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
 * @param {AbortSignal} screen Aborts when the screen is left.
 * @param {() => void} reopen
 */
export function seating(game, screen, reopen) {
  const { id } = game.routes;
  const { seat, settings } = game.view;
  const [invitation, host] = [invitationTo(id), hostRoutes(game)];
  const seats = (host || seat !== null) && roster(game, screen, reopen);
  const welcome = !host || invitation?.seat !== null || openSeats(game.view).length > 0;
  if (invitation && seat === null && welcome) return joinForm(game, invitation, seats, reopen);
  const seatBot = attempt(async () => {
    const taken = game.view.players.map((player) => player.band);
    await host?.join(botAgainst(game.pack, taken));
  });
  // Whoever came to a reserved seat may hold only that seat's invitation.
  const invite = (host || !settings.reserved[seat ?? -1]) && keysOf(id).invite;
  const inviting = h("div.stack");
  function draw() {
    const open = openSeats(game.latest.view).length > 0;
    refresh(
      inviting,
      open && invite
        ? [h("p.hint", {}, t("invite.help")), linkField(t("invite.link"), gameLink(id, { invite }))]
        : seat === null && !host && h("p.hint", {}, t("invite.needed")),
      !!invite && localOnly(),
      open && host && commandButton({}, seatBot, t("invite.bot")),
    );
  }
  game.on("change", draw, screen);
  draw();
  const terms = seat !== null && settings.clock && h("p.hint", {}, clockTerms(settings.clock));
  return h("div.stack.seating", {}, h("h2", {}, t("invite.waiting")), inviting, seats, terms);
}

/**
 * Why a visitor who came to play is only watching, or that a player is close to a forfeit.
 * @param {Game} game
 */
export function seatNote(game) {
  const { view } = game.latest;
  const { id } = game.routes;
  const seatless = view.seat === null && !joining.has(game);
  const invited = invitationTo(id) && !keysOf(id).host;
  const turnedAway = seatless && invited && view.status !== "lobby" && !view.result;
  const lost = game.mishap === "replaced" && !game.lastEvent(({ type }) => type === "token_reissued");
  const mishap = lost ? "freed" : (game.mishap ?? (turnedAway ? "full" : null));
  const words = mishap
    ? `${t(`mishap.${mishap}`)} ${seatless ? t("mishap.watching") : ""}`
    : forfeitWarning(view);
  return words && note(words);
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
        h(
          "span",
          {},
          t("seats.as", { name: seatName(players.find((player) => player.seat === seat)?.name ?? "") }),
        ),
        pending.some((decision) => decision.seat === seat) && h("b", {}, t("turn.yours")),
      ),
    ),
    mayWatch &&
      seats.length > 1 &&
      h("button.choice", { click: takeAll }, icon("dice"), h("span", {}, t("shared.all"))),
    mayWatch && h("button.choice", { click: take(null) }, icon("eye"), h("span", {}, t("seats.watch"))),
  ];
}
