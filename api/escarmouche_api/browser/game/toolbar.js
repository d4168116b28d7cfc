// The game's title and state, and the tools beside them.

import { hintsChip } from "../analysis/allowed.js";
import { attempt } from "../page/dialogs.js";
import { h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { hasMenu, openMenu } from "../seats/menu.js";
import { download, openShare, playOn } from "../seats/sharing.js";
import { t } from "../words/words.js";
import { audienceChips, behind, lagOf } from "./delay.js";
import { openHelp } from "./help.js";

/**
 * @param {import("../page/icons.js").IconName} name
 * @param {string} label
 * @param {(event: Event) => unknown} click
 */
const tool = (name, label, click) =>
  h(
    "button.tool.labelled",
    { title: label, "aria-label": label, "data-key": name, click },
    icon(name),
    h("span", {}, label),
  );

/** @param {import("./game.js").Game} game */
function stateOf({ latest: { view }, live, connected }) {
  if (connected === false) return "reconnecting";
  if (!live) return "replay";
  if (view.status === "finished") return "over";
  if (view.imported) return "unfinished";
  if (view.paused) return "paused";
  return connected ? "live" : "connecting";
}

/**
 * @param {import("./game.js").Game} game
 * @param {AbortSignal} signal
 * @param {() => void} reopen
 */
export function toolbar(game, signal, reopen) {
  const heading = h("div.heading");
  const fork = tool("fork", t("fork"), () => playOn(game));
  const menu = tool("more", t("menu"), () => openMenu(game, signal, reopen));
  const saving = attempt(() => download(game));
  const tools = [
    fork,
    tool("link", t("link"), () => openShare(game)),
    tool("download", t("download"), saving),
    tool("help", t("help"), openHelp),
    menu,
  ];

  function draw() {
    const { view } = game;
    const state = stateOf(game);
    const kind = view.imported ? "imported" : view.sandbox ? "sandbox" : view.settings.refereed && "refereed";
    refresh(
      heading,
      h("h1", {}, game.title),
      h(
        "span.state",
        { class: state },
        state === "live" && lagOf(game) ? behind(lagOf(game)) : t(`state.${state}`),
      ),
      kind && h("span.state", {}, t(kind)),
      view.settings.chance === "table" && h("span.state", {}, t("real_table")),
      audienceChips(game),
      hintsChip(game),
    );
    fork.disabled = view.status === "lobby" || view.status === "finished";
    menu.hidden = !hasMenu(game);
  }
  return { element: h("div.gamebar", {}, heading, h("div.tools", {}, tools)), draw };
}
