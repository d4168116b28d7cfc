// Starting a game on a real table, with every seat on this device.

import { badge } from "../board/emblems.js";
import { layoutChoice } from "../editor/choice.js";
import { muster } from "../lobby/muster.js";
import { attempt } from "../page/dialogs.js";
import { fill, h } from "../page/dom.js";
import { checkbox, field, select } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { gameHash } from "../page/links.js";
import { recall, remember } from "../page/memory.js";
import { keepHost, share } from "../service/keyring.js";
import { createGame, GameRoutes } from "../service/routes.js";
import { count, say, t } from "../words/words.js";
import { rollByHand } from "./shared.js";

const USUAL = { seats: "2", scenario: "", territory: "", undo: "consent", byHand: true };

/**
 * @param {Wire.NewGame} game
 * @param {Wire.NewPlayer[]} players
 * @param {boolean} byHand
 */
async function start(game, players, byHand) {
  const created = await createGame(game);
  const host = new GameRoutes(created.id, created.host_token);
  const tokens = [];
  for (const player of players) tokens.push((await host.join(player)).token ?? "");
  keepHost(created);
  rollByHand(created.id, byHand);
  for (const token of tokens) share(created.id, token);
  location.hash = gameHash(created.id);
}

/** @param {Wire.NamedPack} named */
export function refereeScreen(named) {
  const { pack } = named;
  const chosen = { ...USUAL, ...recall("referee", {}, "sessionStorage") };
  // They may have been chosen in another pack.
  if (!Object.hasOwn(pack.scenarios, chosen.scenario)) chosen.scenario = "";
  if (!Object.hasOwn(pack.territories, chosen.territory)) chosen.territory = "";
  const layout = layoutChoice("referee");
  const [options, seats] = [h("div.fields"), h("div.seats")];
  /** @type {ReturnType<typeof muster>[]} */
  const musters = [];
  /** @param {Partial<typeof USUAL>} change */
  const choose = (change) => remember("referee", Object.assign(chosen, change), "sessionStorage");

  /**
   * @param {"seats" | "scenario" | "territory" | "undo"} name
   * @param {string} label
   * @param {(readonly [string, string])[]} choices
   */
  function among(name, label, choices) {
    const list = select(choices, chosen[name], (value) => {
      choose({ [name]: value, ...(name === "seats" && { territory: "" }) });
      if (name === "seats") draw();
    });
    list.dataset.key = name;
    return field(label, list);
  }

  /**
   * @param {[string, { name: Wire.Text }][]} entries
   * @returns {[string, string][]}
   */
  const orDrawn = (entries) => [
    ["", t("scenario.drawn")],
    ...entries.map(([id, { name }]) => /** @type {[string, string]} */ ([id, say(name)])),
  ];

  function draw() {
    const size = Number(chosen.seats);
    const territories = Object.entries(pack.territories).filter(([, { zones }]) => zones.length === size);
    fill(
      options,
      among(
        "seats",
        t("players"),
        [2, 3, 4].map((players) => [String(players), count("players", players)]),
      ),
      among("scenario", t("scenario"), orDrawn(Object.entries(pack.scenarios))),
      among("territory", t("referee.territory"), orDrawn(territories)),
      among(
        "undo",
        t("referee.undo"),
        /** @type {const} */ (["consent", "free"]).map((policy) => [policy, t(`undo.${policy}`)]),
      ),
    );
    while (musters.length < size) musters.push(muster(named, musters.length, true));
    fill(
      seats,
      musters.slice(0, size).map(({ element }, seat) => {
        const title = t("name.default", { seat: seat + 1 });
        return h(
          "section.panel.stack",
          { "data-seat": seat, "aria-label": title },
          h("h2", {}, badge(seat), title),
          element,
        );
      }),
    );
  }

  const begin = attempt(async () => {
    const size = Number(chosen.seats);
    const players = await Promise.all(musters.slice(0, size).map(({ player }) => player()));
    const game = {
      ...layout.fields(),
      pack: named.id,
      seats: size,
      scenario: chosen.scenario || null,
      territory: chosen.territory || null,
      undo: /** @type {Wire.NewGame["undo"]} */ (chosen.undo),
      chance: /** @type {Wire.NewGame["chance"]} */ ("table"),
    };
    await start(game, players, chosen.byHand);
  });

  draw();
  const element = h(
    "div.referee",
    {},
    h("header", {}, h("h1", {}, t("start.referee")), h("p", {}, t("referee.help"))),
    h(
      "section.panel.stack",
      {},
      h("h2", {}, t("referee.game")),
      layout.element,
      options,
      checkbox(t("referee.by_hand"), chosen.byHand, (byHand) => choose({ byHand })),
    ),
    seats,
    h("button.primary.begin", { click: begin }, icon("play"), t("referee.begin")),
  );
  return { element };
}
