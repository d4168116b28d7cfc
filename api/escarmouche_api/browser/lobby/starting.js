// The three ways to start a game, and the host's few choices.

import { layoutChoice } from "../editor/choice.js";
import { reservations } from "../hosting/choices.js";
import { clockOf, clockTerms, duration } from "../hosting/clocks.js";
import { h } from "../page/dom.js";
import { checkbox, field, select } from "../page/fields.js";
import { gameHash } from "../page/links.js";
import { recall, remember } from "../page/memory.js";
import { PACE } from "../seats/sharing.js";
import { keepHost, sit } from "../service/keyring.js";
import { createGame, GameRoutes } from "../service/routes.js";
import { count, say, t } from "../words/words.js";
import { audienceChoice } from "./audience.js";
import { botLevel } from "./levels.js";

const USUAL = {
  open: false,
  seats: "2",
  scenario: "",
  clock: "",
  total: "",
  guests: /** @type {string[]} */ ([]),
  undo: "consent",
  refereed: false,
  hints: false,
};

/**
 * @param {Wire.Pack} pack
 * @param {ReturnType<typeof import("./packs.js").packChoice>} packs
 */
export function hostChoices(pack, packs) {
  // The tab remembers them, so that a change of language or a reload keeps them.
  const chosen = { ...USUAL, ...recall("options", {}, "sessionStorage") };
  /** @param {Partial<typeof USUAL>} change */
  function choose(change) {
    remember("options", Object.assign(chosen, change), "sessionStorage");
    if (change.seats) guests.draw(Number(chosen.seats));
    warn();
  }
  const guests = reservations(chosen.guests, (guests) => choose({ guests }));
  guests.draw(Number(chosen.seats));
  const clock = () => clockOf(Number(chosen.clock), Number(chosen.total));
  const terms = h("p.hint.clock-terms", { role: "status" });
  function warn() {
    const set = clock();
    terms.textContent = set && clockTerms(set);
  }
  warn();
  /**
   * @param {"seats" | "scenario" | "clock" | "total" | "undo"} name
   * @param {string} label
   * @param {(readonly [string, string])[]} choices
   */
  const among = (name, label, choices) =>
    field(
      label,
      select(choices, chosen[name], (value) => choose({ [name]: value })),
    );
  /**
   * @param {"refereed" | "hints"} name
   * @param {string} label
   */
  const whether = (name, label) => checkbox(label, chosen[name], (checked) => choose({ [name]: checked }));
  const scenarios = Object.entries(pack.scenarios).map(
    ([id, entry]) => /** @type {const} */ ([id, say(entry.name)]),
  );
  const fields = [
    among(
      "seats",
      t("players"),
      [2, 3, 4].map((players) => [String(players), count("players", players)]),
    ),
    among("scenario", t("scenario"), [["", t("scenario.drawn")], ...scenarios]),
    among("clock", t("clock"), [
      ["", t("clock.none")],
      ["30", "30 s"],
      ["120", "2 min"],
      ["600", "10 min"],
      ["86400", "24 h"],
    ]),
    among("total", t("clock.total"), [
      ["", t("clock.none")],
      ...[600, 1200, 2700, 5400].map((total) => /** @type {const} */ ([String(total), duration(total)])),
    ]),
    among(
      "undo",
      t("undo.policy"),
      /** @type {const} */ (["consent", "free", "off"]).map((policy) => [policy, t(`undo.${policy}`)]),
    ),
  ];
  const layout = layoutChoice("");
  const audience = audienceChoice();
  const element = h(
    "details",
    { open: chosen.open || layout.chosen || packs.unusual, toggle: () => choose({ open: element.open }) },
    h("summary", {}, t("start.options")),
    packs.element,
    layout.element,
    h("div.fields", {}, fields, audience.delay),
    terms,
    guests.element,
    audience.boxes,
    whether("hints", t("hints.option")),
    whether("refereed", t("refereed.option")),
  );
  /** @returns {Wire.NewGame} */
  const game = () => ({
    ...layout.fields(),
    ...audience.fields(),
    pack: packs.id(),
    seats: Number(chosen.seats),
    scenario: Object.hasOwn(pack.scenarios, chosen.scenario) ? chosen.scenario : null,
    clock: clock(),
    reserved: guests.reserved(Number(chosen.seats)),
    undo: /** @type {Wire.NewGame["undo"]} */ (chosen.undo),
    refereed: chosen.refereed,
    hints: chosen.hints,
  });
  return { element, game };
}

/**
 * A bot with a band that nobody has. It bears its faction's name, which each reader gets in their own language.
 * @param {Wire.Pack} pack
 * @param {unknown[]} taken
 * @returns {Wire.NewPlayer}
 */
export function botAgainst(pack, taken) {
  const spare = Object.entries(pack.bands).filter(([id]) => !taken.includes(id));
  const [band, entry] = spare[Math.floor(Math.random() * spare.length)] ?? [];
  return { bot: botLevel(), band, name: pack.factions[entry?.faction ?? ""]?.name.en.slice(0, 60) };
}

/**
 * Open a game, seat the player if there is one, fill the other seats with bots if asked, and go there.
 * @param {Wire.Pack} pack
 * @param {Wire.NewGame} game
 * @param {{ player?: Wire.NewPlayer, bots: boolean }} who
 */
export async function start(pack, game, { player, bots }) {
  /** @type {Wire.NewGame} */
  const show = {
    pace: PACE.watching,
    visibility: game.visibility === "private" ? "private" : "public",
    clock: null,
  };
  const created = await createGame({
    ...game,
    ...(bots && { reserved: [] }),
    ...(player ? { pace: PACE.playing } : show),
  });
  keepHost(created);
  const host = new GameRoutes(created.id, created.host_token);
  const { token } = player ? await host.join(player) : { token: null };
  if (token) sit(created.id, token);
  const taken = player ? [player.band] : [];
  while (bots && taken.length < (game.seats ?? 2)) {
    const bot = botAgainst(pack, taken);
    await host.join(bot);
    taken.push(bot.band);
  }
  location.hash = gameHash(created.id);
}
