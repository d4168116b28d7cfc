// On a shared device: who should hold it, and the curtain that hangs before each briefing.

import { badge } from "../board/emblems.js";
import { attempt, dialog } from "../page/dialogs.js";
import { fill, h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { commandButton } from "../page/presses.js";
import { count, say, t } from "../words/words.js";

/** @typedef {import("../game/game.js").Game} Game */

/** @param {Game} game */
export function holder(game) {
  const { seat, result } = game.view;
  if (!game.shared || seat === null) return null;
  const words = result ? t("status.finished") : t("shared.holder", { name: game.player(seat) });
  return h("p.holder", { "data-seat": result ? "" : seat }, words);
}

/**
 * @param {Game} game
 * @param {number} seat
 * @param {(event: Event) => unknown} lift
 */
function drawn(game, seat, lift) {
  const name = game.player(seat);
  return h(
    "div.curtain",
    { "data-seat": seat },
    badge(seat),
    h("h2", {}, t("curtain.title", { name })),
    h("p", {}, t("curtain.help")),
    commandButton({ "data-key": "lift" }, lift, icon("eye"), t("curtain.lift", { name })),
  );
}

/**
 * What stands in place of the briefings until their player is alone with the device.
 * @param {Game} game
 * @param {Wire.Decision} decision
 */
export function curtain(game, { id, seat }) {
  return drawn(game, seat, () => {
    if (game.shared) game.shared.lifted = id;
    game.rejoin();
  });
}

/**
 * The secret is asked for only once the curtain is lifted, and leaves the page with the dialog.
 * @param {Game} game
 * @param {number} seat
 */
function readBriefing(game, seat) {
  const lift = attempt(async () => {
    const { briefings } = await game.routesOf(seat).view();
    const briefing = game.pack.briefings[briefings[seat] ?? ""];
    fill(
      content,
      briefing && h("h3", {}, say(briefing.name), ` · ${count("points", briefing.points)}`),
      briefing?.text && h("p", {}, say(briefing.text)),
      h("button.primary", { "data-key": "lift", click: () => box.close() }, icon("lock"), t("curtain.drop")),
    );
  });
  const content = h("div.stack", {}, drawn(game, seat, lift));
  const box = dialog(t("briefing.secret"), content);
  // A phone that was put down is picked up by anyone.
  document.addEventListener("visibilitychange", () => box.close(), { once: true });
}

/** @param {Game} game */
export function sharedBriefings(game) {
  const { sides, result } = game.latest.view;
  const seats = (game.shared?.seats ?? []).filter((seat) => sides[seat]?.briefed);
  if (result || !seats.length) return null;
  const buttons = seats.map((seat) =>
    h(
      "button.choice",
      { click: () => readBriefing(game, seat) },
      badge(seat),
      h("span", {}, game.player(seat)),
    ),
  );
  return h("div", {}, h("h2", {}, icon("lock"), t("briefing.secrets")), h("div.roster", {}, buttons));
}
