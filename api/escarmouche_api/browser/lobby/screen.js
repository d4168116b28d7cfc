import { courseDoor } from "../learn/screen.js";
import { attempt } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { fileButton } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { gameHash } from "../page/links.js";
import { keep } from "../service/keyring.js";
import { importLog } from "../service/routes.js";
import { t } from "../words/words.js";
import { diorama } from "./diorama.js";
import { levelChooser } from "./levels.js";
import { publicGames } from "./listing.js";
import { muster } from "./muster.js";
import { ownGames } from "./own.js";
import { packChoice } from "./packs.js";
import { hostChoices, start } from "./starting.js";

/**
 * @param {import("../service/packs.js").ChosenPack} named
 * @param {AbortSignal} signal Aborts when the screen is left.
 * @param {(pack: import("../service/packs.js").ChosenPack) => void} redraw
 */
export function lobbyScreen(named, signal, redraw) {
  const { pack } = named;
  const band = muster(named, 0);
  const choices = hostChoices(pack, packChoice(named, redraw));

  /**
   * @param {"watch" | "play" | "invite"} way
   * @param {import("../page/icons.js").IconName} sign
   */
  function door(way, sign) {
    const click = attempt(async () =>
      start(pack, choices.game(), {
        player: way === "watch" ? undefined : await band.player(),
        bots: way !== "invite",
      }),
    );
    const words = h("span", {}, h("strong", {}, t(`start.${way}`)), h("small", {}, t(`start.${way}.help`)));
    return h(
      "button.door",
      { class: way === "play" ? "primary" : null, click },
      icon(sign),
      words,
      icon("next"),
    );
  }

  const refereeing = h(
    "a.button.door",
    { href: "#/referee" },
    icon("dice"),
    h("span", {}, h("strong", {}, t("start.referee")), h("small", {}, t("start.referee.help"))),
    icon("next"),
  );
  const importing = fileButton(t("import"), ".jsonl,.ndjson,.json,.txt", async (file) => {
    const { id, host_token } = await importLog(file);
    keep(id, { host: host_token ?? undefined });
    location.hash = gameHash(id);
  });
  const finished = publicGames(pack, "finished", signal);
  finished.append(importing);
  return h(
    "div.lobby",
    {},
    h(
      "section.hero",
      {},
      h("div.stack", {}, h("h1", {}, "Escarmouche"), h("p", {}, t("tagline")), [
        door("play", "strike"),
        levelChooser(),
        courseDoor(),
        door("watch", "eye"),
        door("invite", "letter"),
        refereeing,
      ]),
      diorama(pack),
    ),
    h("section.panel.stack", {}, h("h2", {}, t("band.yours")), band.element, choices.element),
    h("div.shelves", {}, ownGames(pack, signal), publicGames(pack, "live", signal), finished),
    h("footer", {}, h("a", { href: "#/groups" }, t("wall")), " · ", h("a", { href: "/docs" }, t("api"))),
  );
}
