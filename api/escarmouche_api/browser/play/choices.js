// The decisions of play that are a choice among a few ready commands.

import { portrait } from "../board/emblems.js";
import { circled, tag, trail } from "../board/marks.js";
import { combatantOf, figureOf, playerName } from "../game/figures.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { count, t } from "../words/words.js";
import { gist } from "./forecast.js";
import { describeImprovisation } from "./improvise.js";

/** @typedef {import("./turn.js").Turn} Turn */

/**
 * @typedef {object} Choice
 * @property {Wire.Command} command
 * @property {Pick<Wire.Figure, "at" | "base"> & { id?: string }} place What stands for it on the table.
 * @property {import("../page/dom.js").Child[]} label
 * @property {Wire.Point} [toward]
 */

/**
 * Offer each choice as a button and as a ring on the table. A finger is imprecise, so its first tap only points.
 * @param {Turn} turn
 * @param {Choice[]} choices
 * @param {() => SVGElement[]} [scenery] Marks that stay.
 */
function offer(turn, choices, scenery = () => []) {
  const { board } = turn;
  /** @type {Choice | undefined} */
  let pointed;
  const buttons = choices.map((choice) =>
    h(
      "button.choice",
      {
        click: () => turn.send(choice.command),
        pointerenter: () => point(choice),
        focus: () => point(choice),
      },
      choice.label,
    ),
  );

  /** @param {Choice | undefined} choice */
  function point(choice) {
    if (turn.signal.aborted) return;
    pointed = choice;
    if (choice?.place.id) board.inspect(choice.place.id);
    for (const [index, button] of buttons.entries())
      button.classList.toggle("pointed", choices[index] === choice);
    const line = choice?.toward && trail([choice.place.at, choice.toward], "sight");
    board.mark([line, ...scenery(), choice && circled(choice.place, "chosen")]);
  }

  /** @param {string | null} figure */
  const named = (figure) => choices.filter(({ place }) => place.id === figure);
  board.use(
    {
      point: (_, figure) => named(figure)[0] !== pointed && point(named(figure)[0]),
      pick(_, figure, by) {
        const [choice, another] = named(figure);
        if (choice && !another && (by !== "touch" || choice === pointed)) turn.send(choice.command);
        else point(choice);
      },
    },
    choices[0]?.place.at,
  );
  point(undefined);
  return buttons;
}

/** @param {Choice[]} choices */
const rings = (choices) => () => choices.map(({ place }) => circled(place, "choice"));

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
  return h(
    "div.stack",
    {},
    h("h2", {}, t("ask.activate")),
    h("p.hint", {}, t("activate.help")),
    h("div.roster", {}, offer(turn, choices, rings(choices))),
  );
}

/**
 * @param {Turn} turn
 * @param {Wire.Asked<"react">} decision
 */
export function react(turn, { against }) {
  const { view, game } = turn;
  const enemy = combatantOf(view, against);
  const choices = turn.options.options.flatMap(({ command, odds }) => {
    const fighter = command.type === "react" && view.fighters[command.fighter];
    if (!fighter) return [];
    const what = h(
      "span",
      {},
      h("strong", {}, t(`reaction.${command.reaction}`)),
      h("small", {}, game.name(fighter.id)),
    );
    return [
      { command, place: fighter, toward: enemy?.at, label: [portrait(fighter), what, odds && gist(odds)] },
    ];
  });
  const marks = () => [...rings(choices)(), ...(enemy ? [circled(enemy, "target")] : [])];
  if (enemy) turn.board.camera.reveal(enemy.at);
  return h(
    "div.stack",
    {},
    h("h2", {}, t("ask.react")),
    h("p.hint", {}, t("react.help", { name: game.name(against) })),
    offer(turn, choices, marks),
    h("button", { click: () => turn.send({ type: "decline" }) }, t("react.decline")),
  );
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
  return h(
    "div.stack",
    {},
    h("h2", {}, t("ask.flee")),
    h("p.hint", {}, t("flee.help", { name: turn.game.name(decision.fighter) })),
    offer(turn, choices, marks),
  );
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
    const label = h(
      "span",
      {},
      h("strong", {}, game.name(sentinel)),
      h("small", {}, t("patrol.toward", { name: game.name(toward) })),
    );
    const command = /** @type {const} */ ({ type: "move_sentinel", sentinel });
    return [{ command, place, toward: figureOf(view, toward)?.at, label: [icon("eye"), label] }];
  });
  turn.board.camera.magnify(0);
  return h(
    "div.stack",
    {},
    h("h2", {}, t("ask.move_sentinel")),
    h("p.hint", {}, t("patrol.help")),
    offer(turn, choices, rings(choices)),
  );
}

/**
 * @param {Turn} turn
 * @param {Wire.Asked<"vote">} decision
 */
export function vote(turn, { by, to_seq, improvisation }) {
  const { view, game } = turn;
  const name = playerName(view, by);
  const back = game.indexOf(to_seq ?? 0);
  const steps = game.moments.slice(back + 1).filter(({ seq }) => seq < turn.decision.id).length;
  const request = improvisation
    ? [h("p", {}, t("vote.improvise", { name })), ...describeImprovisation(game, improvisation)]
    : [
        h("p", {}, t("vote.undo", { name, steps: count("steps", Math.max(1, steps)) })),
        h("button.quiet", { click: () => game.go(back) }, icon("eye"), t("vote.look")),
      ];
  return h(
    "div.stack",
    {},
    h("h2", {}, t("ask.vote")),
    request,
    h(
      "div.row",
      {},
      h(
        "button.primary",
        { click: () => turn.send({ type: "vote", accept: true }) },
        icon("check"),
        t("vote.accept"),
      ),
      h(
        "button",
        { click: () => turn.send({ type: "vote", accept: false }) },
        icon("close"),
        t("vote.refuse"),
      ),
    ),
  );
}
