// Before the game: inviting, and taking a seat.

import { muster } from "../lobby/muster.js";
import { attempt, share } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { gameLink } from "../page/links.js";
import { keysOf, sit, sitAgain } from "../service/keyring.js";
import { GameRoutes } from "../service/routes.js";
import { t } from "../words/words.js";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

/**
 * @param {string} id
 * @param {string} invite
 * @param {Wire.NamedPack} pack
 * @param {() => void} reopen
 * @param {number} [seat] The next one, if that is known.
 */
export function joinForm(id, invite, pack, reopen, seat = 1) {
  const band = muster(pack, seat);
  const submit = attempt(async () => {
    const { token } = await new GameRoutes(id, null).join({ ...band.player(), invite });
    if (token) sit(id, token);
    reopen();
  });
  return h(
    "form.stack.seating",
    { submit },
    h("h2", {}, t("join.title")),
    band.element,
    h("button.primary", { type: "submit" }, t("join")),
    keysOf(id).seats.length > 0 && h("button", { click: () => sitAgain(id) && reopen() }, t("join.again")),
  );
}

/**
 * @param {import("./game.js").Game} game
 * @param {() => void} reopen
 */
export function seating({ routes, pack, view }, reopen) {
  const { id } = routes;
  const { invite, host } = keysOf(id);
  if (invite && view.seat === null)
    return joinForm(id, invite, { id: view.settings.pack, pack }, reopen, view.players.length);
  const link = gameLink(id, { invite });
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": t("invite.link"),
    focus: () => field.select(),
  });
  const seatBot = attempt(() => new GameRoutes(id, host ?? null).join({ bot: "tactician" }));
  return h(
    "div.stack.seating",
    {},
    h("h2", {}, t("invite.waiting")),
    !!invite && [
      h("p.hint", {}, t("invite.help")),
      field,
      h("button.primary", { click: () => share(link) }, icon("link"), t("invite.copy")),
      LOOPBACK.includes(location.hostname) && h("small", {}, t("invite.local")),
    ],
    host && h("button", { click: seatBot }, t("invite.bot")),
  );
}
