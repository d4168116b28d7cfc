// The decisions of the set-up. Each placement starts from the service's suggestion.

import { portrait } from "../board/emblems.js";
import { circled } from "../board/marks.js";
import { apart } from "../board/shapes.js";
import { combatant, objective, sentinel } from "../board/tokens.js";
import { nameOf } from "../game/figures.js";
import { fill, h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { count, say, t } from "../words/words.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** @param {Turn} turn */
export function briefing(turn) {
  const cards = turn.options.options.map(({ command }) => {
    const entry = command.type === "choose_briefing" && turn.game.pack.briefings[command.briefing ?? ""];
    if (!entry) return null;
    return h(
      "button.choice",
      { click: () => turn.send(command) },
      h("span", {}, h("strong", {}, say(entry.name)), entry.text && h("small", {}, say(entry.text))),
      h("b", {}, count("points", entry.points)),
    );
  });
  return h(
    "div.stack",
    {},
    h("h2", {}, t("ask.briefing")),
    h("p.hint", {}, t("briefing.help")),
    cards,
    h("button", { click: () => turn.send({ type: "choose_briefing" }) }, t("briefing.draw")),
  );
}

/**
 * A button that sends a placement, and the service's objection to it, if any.
 * @param {Turn} turn
 * @param {string} label
 * @param {() => Wire.Command} command
 */
function confirmation(turn, label, command) {
  const objection = h("p.objection", { role: "status" });
  const button = h("button.primary", { click: () => turn.send(command()) }, icon("check"), label);
  let asking = 0;
  function check() {
    clearTimeout(asking);
    const mine = setTimeout(async () => {
      if (turn.signal.aborted) return;
      const { legal, detail } = await turn.preview(command());
      if (mine !== asking) return;
      objection.textContent = legal ? "" : detail;
      button.disabled = !legal;
    }, 120);
    asking = mine;
  }
  return { elements: [objection, button], check };
}

/**
 * @param {Turn} turn
 * @param {Wire.Asked<"objective" | "sentinel">} decision
 */
export function placement(turn, { kind, default: suggested }) {
  const { board, game } = turn;
  let at = "at" in suggested ? suggested.at : { x: 0, y: 0 };
  const base = kind === "sentinel" ? game.pack.numbers.base : game.pack.numbers.objective_base;
  const type = kind === "sentinel" ? "place_sentinel" : "place_objective";
  const confirm = confirmation(turn, t("place"), () => ({ type, at }));

  function draw() {
    const marker = { id: "", at: { ...at, z: 0 }, base, height: 0, holder: null, carrier: null };
    board.mark([circled(marker, "chosen"), (kind === "sentinel" ? sentinel : objective)(marker)]);
  }

  /** @param {Wire.Point} to */
  function move(to) {
    at = to;
    draw();
    confirm.check();
  }

  board.use({ pick: move, grab: (from) => (apart(from, at) < base ? move : undefined) }, at);
  board.light(turn.options.region ?? []);
  draw();
  return h(
    "div.stack",
    {},
    h("h2", {}, t(`ask.${kind}`)),
    h("p.hint", {}, t(`${kind}.help`)),
    confirm.elements,
  );
}

/**
 * @param {Turn} turn
 * @param {Wire.Asked<"deployment">} decision
 */
export function deployment(turn, { seat, default: suggested }) {
  const { board, game, view } = turn;
  const places = new Map(
    suggested.type === "deploy" ? suggested.placements.map(({ fighter, at }) => [fighter, at]) : [],
  );
  const band = () =>
    (view.sides[seat]?.reserve ?? []).map((fighter) => ({
      ...fighter,
      at: { ...fighter.at, ...places.get(fighter.id), z: 0 },
    }));
  const placements = () => [...places].map(([fighter, at]) => ({ fighter, at }));
  const confirm = confirmation(turn, t("deploy"), () => ({ type: "deploy", placements: placements() }));
  const roster = h("div.roster");
  let chosen = band()[0]?.id ?? "";

  function draw() {
    const fighters = band();
    board.inspect(chosen);
    const held = fighters.find((fighter) => fighter.id === chosen);
    board.mark([held && circled(held, "chosen"), ...fighters.map(combatant)]);
    fill(
      roster,
      fighters.map((fighter) =>
        h(
          "button.choice",
          { "aria-pressed": fighter === held, "data-key": fighter.id, click: () => choose(fighter.id) },
          portrait(fighter),
          h("span", {}, nameOf(game.pack, fighter)),
        ),
      ),
    );
  }

  /** @param {string} id */
  function choose(id) {
    chosen = id;
    draw();
  }

  /** @param {Wire.Point} to */
  function move(to) {
    places.set(chosen, to);
    draw();
    confirm.check();
  }

  /** @param {Wire.Point} at */
  function take(at) {
    const fighter = band().find((other) => apart(other.at, at) <= other.base / 2);
    if (fighter) choose(fighter.id);
    return !!fighter;
  }

  board.use(
    { pick: (at) => take(at) || move(at), grab: (at) => (take(at) ? move : undefined) },
    places.get(chosen),
  );
  board.light(turn.options.region ?? []);
  draw();
  return h(
    "div.stack",
    {},
    h("h2", {}, t("ask.deployment")),
    h("p.hint", {}, t("deployment.help")),
    confirm.elements,
    roster,
  );
}
