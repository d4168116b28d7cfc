// What a player or the host may do at any time.

import { attempt, complain, dialog, share } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { checkbox } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { gameLink } from "../page/links.js";
import { keysOf } from "../service/keyring.js";
import { GameRoutes } from "../service/routes.js";
import { t } from "../words/words.js";
import { playerName } from "./figures.js";

/** @param {import("./game.js").Game} game */
export function hasMenu({ routes, latest: { view } }) {
  return (
    view.status !== "lobby" && view.status !== "finished" && (view.seat !== null || !!keysOf(routes.id).host)
  );
}

/** @param {import("./game.js").Game} game */
export function openMenu(game) {
  const { routes } = game;
  const { view } = game.latest;
  const { host } = keysOf(routes.id);

  /**
   * @param {GameRoutes} sender
   * @param {Wire.Command} command
   */
  const send = (sender, command) =>
    attempt(async () => {
      const { token } = await sender.play(command);
      for (const open of document.querySelectorAll("dialog")) open.close();
      if (token) await share(gameLink(routes.id, { seat: token }));
    });

  function resign() {
    dialog(
      t("resign"),
      h("p", {}, t("resign.help")),
      h("button.danger", { click: send(routes, { type: "resign" }) }, t("resign.confirm")),
    );
  }

  /** @param {number} seat */
  function own(seat) {
    const declining = view.players.find((player) => player.seat === seat)?.decline_reactions ?? false;
    return [
      checkbox(t("react.never"), declining, (decline_reactions) =>
        routes.play({ type: "set_standing_order", decline_reactions }).catch(complain),
      ),
      h(
        "button",
        { click: () => share(gameLink(routes.id, { seat: routes.token })) },
        icon("link"),
        t("link.seat"),
      ),
      h("small", {}, t("link.seat.help")),
      !view.sides[seat]?.resigned && h("button", { click: resign }, icon("flag"), t("resign")),
    ];
  }

  /** @param {GameRoutes} sender */
  function hosting(sender) {
    const rows = view.players.flatMap(({ seat, bot }) => {
      if (bot) return [];
      const decision = view.pending.find((pending) => pending.seat === seat);
      const buttons = [
        decision?.deadline &&
          h("button", { click: send(sender, { type: "add_time", seat, seconds: 60 }) }, t("host.time")),
        decision && h("button", { click: send(sender, { type: "force_default", seat }) }, t("host.default")),
        view.settings.refereed &&
          h("button", { click: send(sender, { type: "reissue_token", seat }) }, t("host.reissue")),
      ];
      return buttons.some(Boolean)
        ? [h("div.row", {}, h("strong", {}, playerName(view, seat)), buttons)]
        : [];
    });
    return [h("h3", {}, t("host")), ...(rows.length ? rows : [h("p.hint", {}, t("host.idle"))])];
  }

  dialog(t("menu"), view.seat !== null && own(view.seat), !!host && hosting(new GameRoutes(routes.id, host)));
}
