// The decisions that are a choice among a few ready commands.

import { portrait } from "../board/emblems.js";
import { circled, tag, trail } from "../board/marks.js";
import { apart } from "../board/shapes.js";
import { combatantOf, figureOf } from "../game/figures.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { byTouch, commandButton, meant } from "../page/presses.js";
import { count, say, t } from "../words/words.js";
import { asking, confirmButton } from "./asking.js";
import { gist } from "./forecast.js";

/** @typedef {import("./turn.js").Turn} Turn */

/**
 * @typedef {object} Choice
 * @property {Wire.Command} command
 * @property {import("../page/dom.js").Child[]} label
 * @property {Pick<Wire.Figure, "at" | "base"> & { id?: string }} [place] What stands for it on the table.
 * @property {Wire.Point} [toward]
 */

/** Centimetres around a ring with no figure in it that still pick it. */
const SLACK = 2;

/**
 * Offer each choice as a button, and as a ring on the table. A click or a key sends it; a finger picks it, for Confirm.
 * @param {Turn} turn
 * @param {Choice[]} choices
 * @param {() => SVGElement[]} [scenery] Marks that stay.
 */
export function offer(turn, choices, scenery = () => []) {
  const { board } = turn;
  const confirm = confirmButton(turn);
  /** @type {Choice | undefined} */
  let picked;
  /** @type {Choice | undefined} */
  let pointed;
  const buttons = new Map(
    choices.map((choice) => {
      const look = () => point(choice);
      const attributes = { class: "choice", pointerenter: look, focus: look, pointerleave: () => point() };
      const take = () => (byTouch() ? pick(choice) : turn.send(choice.command));
      return [choice, commandButton(attributes, take, choice.label)];
    }),
  );

  function point(choice = picked) {
    if (turn.signal.aborted) return;
    pointed = choice;
    const { place, toward } = choice ?? {};
    if (place?.id) board.inspect(place.id);
    board.onPoint(place?.id ?? null);
    for (const [other, button] of buttons) button.classList.toggle("pointed", other === choice);
    const line = place && toward && trail([place.at, toward], "sight");
    board.mark([line, ...scenery(), place && circled(place, "chosen")]);
  }

  /** @param {Choice} choice */
  function pick(choice) {
    picked = choice;
    for (const [other, button] of buttons) button.ariaPressed = String(other === choice);
    buttons.get(choice)?.scrollIntoView({ block: "nearest" });
    confirm.offer(choice.command);
    point();
  }

  /**
   * @param {Wire.Point} at
   * @param {string | null} figure
   */
  function choicesAt(at, figure) {
    const gap = (/** @type {Choice} */ { place }) =>
      place ? apart(place.at, at) - place.base / 2 : Infinity;
    const named = choices.filter(({ place }) => place?.id === figure);
    const bare = choices.filter((choice) => !choice.place?.id && gap(choice) < SLACK);
    return named.length ? named : bare.sort((a, b) => gap(a) - gap(b)).slice(0, 1);
  }

  board.use(
    {
      point(at, figure) {
        const [choice = picked] = at ? choicesAt(at, figure) : [];
        if (choice !== pointed) point(choice);
      },
      pick(at, figure) {
        const [choice, another] = choicesAt(at, figure);
        const button = choice && buttons.get(choice);
        if (button && !another && !byTouch() && meant(button)) turn.send(choice.command);
        else if (choice) pick(choice);
      },
    },
    choices[0]?.place?.at,
  );
  point();
  return { buttons: [...buttons.values()], commit: h("div.commit.for-touch", {}, confirm.element) };
}

/**
 * @param {Turn} turn
 * @param {string} hint
 * @param {Choice[]} choices
 * @param {() => SVGElement[]} [scenery]
 */
function choosing(turn, hint, choices, scenery) {
  const { kind } = turn.decision;
  const { buttons, commit } = offer(turn, choices, scenery);
  const list = h("div", { class: kind === "activate" ? "roster" : "options" }, buttons);
  return asking(t(`ask.${kind}`), [h("p.hint", {}, hint), list], commit);
}

/** @param {Choice[]} choices */
const rings = (choices) => () => choices.flatMap(({ place }) => (place ? [circled(place, "choice")] : []));

/**
 * @param {string} title
 * @param {string | null} note
 */
const titled = (title, note) => h("span", {}, h("strong", {}, title), note && h("small", {}, note));

/** @param {Turn} turn */
export function briefing(turn) {
  const choices = turn.options.options.flatMap(({ command }) => {
    const entry = command.type === "choose_briefing" && turn.game.pack.briefings[command.briefing ?? ""];
    if (!entry) return [];
    const worth = h("b", {}, count("points", entry.points));
    return [{ command, label: [titled(say(entry.name), entry.text && say(entry.text)), worth] }];
  });
  return choosing(turn, t("briefing.help"), [
    ...choices,
    { command: { type: "choose_briefing" }, label: [titled(t("briefing.draw"), null)] },
  ]);
}

/**
 * @param {Turn} turn
 * @param {Wire.Asked<"activate">} decision
 */
export function activate(turn, { fighters }) {
  const choices = fighters.flatMap((id) => {
    const fighter = turn.view.fighters[id];
    if (!fighter) return [];
    const command = /** @type {const} */ ({ type: "activate", fighter: id });
    return [{ command, place: fighter, label: [portrait(fighter), h("span", {}, turn.game.name(id))] }];
  });
  turn.board.camera.magnify(0);
  return choosing(turn, t("activate.help"), choices, rings(choices));
}

/**
 * @param {Turn} turn
 * @param {Wire.Asked<"react">} decision
 */
export function react(turn, { against }) {
  const { view, game } = turn;
  const enemy = combatantOf(view, against);
  /** @type {Choice[]} */
  const choices = turn.options.options.flatMap(({ command, odds }) => {
    const fighter = command.type === "react" && view.fighters[command.fighter];
    if (!fighter) return [];
    const what = titled(t(`reaction.${command.reaction}`), game.name(fighter.id));
    return [
      { command, place: fighter, toward: enemy?.at, label: [portrait(fighter), what, odds && gist(odds)] },
    ];
  });
  choices.push({ command: { type: "decline" }, label: [icon("close"), titled(t("react.decline"), null)] });
  const marks = () => [...rings(choices)(), ...(enemy ? [circled(enemy, "target")] : [])];
  if (enemy) turn.board.camera.reveal(enemy.at);
  return choosing(turn, t("react.help", { name: game.name(against) }), choices, marks);
}

/**
 * @param {Turn} turn
 * @param {Wire.Asked<"flee">} decision
 */
export function flee(turn, decision) {
  const fighter = turn.view.fighters[decision.fighter];
  const base = fighter?.base ?? 3;
  const choices = /** @type {const} */ (["hidden", "full"]).map((stop, index) => ({
    command: /** @type {const} */ ({ type: "flee", stop }),
    place: { at: decision[stop], base },
    label: [h("b", {}, index + 1), h("span", {}, t(`flee.${stop}`))],
  }));
  const marks = () => [
    trail([fighter?.at ?? decision.hidden, decision.full], "route"),
    ...choices.flatMap(({ place }, index) => [circled(place, "ghost"), tag(place.at, String(index + 1))]),
  ];
  return choosing(turn, t("flee.help", { name: turn.game.name(decision.fighter) }), choices, marks);
}

/**
 * @param {Turn} turn
 * @param {Wire.Asked<"move_sentinel">} decision
 */
export function patrol(turn, decision) {
  const { view, game } = turn;
  const choices = decision.choices.flatMap(({ sentinel, toward }) => {
    const place = figureOf(view, sentinel);
    if (!place) return [];
    const label = titled(game.name(sentinel), t("patrol.toward", { name: game.name(toward) }));
    const command = /** @type {const} */ ({ type: "move_sentinel", sentinel });
    return [{ command, place, toward: figureOf(view, toward)?.at, label: [icon("eye"), label] }];
  });
  turn.board.camera.magnify(0);
  return choosing(turn, t("patrol.help"), choices, rings(choices));
}
