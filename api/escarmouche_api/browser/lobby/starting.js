// The three ways to start a game, and the host's few choices.

import { PACE } from "../game/sharing.js";
import { h } from "../page/dom.js";
import { checkbox, field, select } from "../page/fields.js";
import { gameHash } from "../page/links.js";
import { keepHost, sit } from "../service/keyring.js";
import { createGame, GameRoutes } from "../service/routes.js";
import { count, say, t } from "../words/words.js";

/** @param {Wire.Pack} pack */
export function hostChoices(pack) {
  const seats = select([2, 3, 4].map((players) => [String(players), count("players", players)]));
  const scenarios = Object.entries(pack.scenarios).map(
    ([id, entry]) => /** @type {const} */ ([id, say(entry.name)]),
  );
  const scenario = select([["", t("scenario.drawn")], ...scenarios]);
  const clock = select([
    ["", t("clock.none")],
    ["30", "30 s"],
    ["120", "2 min"],
    ["600", "10 min"],
    ["86400", "24 h"],
  ]);
  const undo = select(
    /** @type {const} */ (["consent", "free", "off"]).map((policy) => [policy, t(`undo.${policy}`)]),
  );
  let listed = false;
  const element = h(
    "div.fields",
    {},
    field(t("players"), seats),
    field(t("scenario"), scenario),
    field(t("clock"), clock),
    field(t("undo.policy"), undo),
    checkbox(t("listed"), listed, (checked) => {
      listed = checked;
    }),
  );
  /** @returns {Wire.NewGame} */
  const game = () => ({
    seats: Number(seats.value),
    scenario: scenario.value || null,
    clock: clock.value ? { seconds: Number(clock.value) } : null,
    undo: /** @type {Wire.NewGame["undo"]} */ (undo.value),
    visibility: listed ? "public" : "unlisted",
  });
  return { element, game };
}

/**
 * Open a game, seat the player if there is one, fill the other seats with bots if asked, and go there.
 * @param {Wire.Pack} pack
 * @param {Wire.NewGame} game
 * @param {{ player?: Wire.NewPlayer, bots: boolean }} who
 */
export async function start(pack, game, { player, bots }) {
  const show = { pace: PACE.watching, visibility: /** @type {const} */ ("public"), clock: null };
  const created = await createGame({ ...game, ...(player ? { pace: PACE.playing } : show) });
  keepHost(created);
  const host = new GameRoutes(created.id, created.host_token);
  const { token } = player ? await host.join(player) : { token: null };
  if (token) sit(created.id, token);
  const spare = Object.entries(pack.bands).filter(([id]) => id !== player?.band);
  for (let seat = player ? 1 : 0; bots && seat < (game.seats ?? 2); seat++) {
    const [band, entry] = spare.splice(Math.floor(Math.random() * spare.length), 1)[0] ?? [];
    const faction = pack.factions[entry?.faction ?? ""];
    await host.join({ bot: "tactician", band, name: faction && say(faction.name).slice(0, 60) });
  }
  location.hash = gameHash(created.id);
}
