// The pad on which the players enter a roll or a card, with the story of the command so far.

import { circled, trail } from "../board/marks.js";
import { refusalOf } from "../explain/links.js";
import { faces, roller } from "../game/dice.js";
import { figureOf } from "../game/figures.js";
import { complain, confirmFirst } from "../page/dialogs.js";
import { fill, h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { commandButton, renew } from "../page/presses.js";
import { sentences } from "../panels/chronicle.js";
import { t, unbroken } from "../words/words.js";
import { cardKeys } from "./cards.js";
import { diceKeys } from "./faces.js";

/** @typedef {import("../game/game.js").Game} Game */

/**
 * The part of the pad that depends on what is needed. `draw` says whether what has been entered is whole.
 * @typedef {object} Keypad
 * @property {import("../page/dom.js").Child[]} heading
 * @property {HTMLElement} element
 * @property {(entered: (number | string)[]) => boolean} draw
 */

/**
 * @param {Game} game
 * @param {import("./supply.js").Need} need
 */
function story(game, { events, narration }) {
  return events.flatMap((event, index) => {
    const line = narration[index] ?? "";
    // Everyone gathers round for a roll, so a briefing that was just chosen is left out.
    if (event.type === "briefing_chosen") return [];
    if (event.type === "dice_rolled") return [h("li", {}, h("bdi", {}, roller(game, event)), faces(event))];
    const told =
      event.type === "card_drawn"
        ? unbroken(line)
        : sentences({ ...game.latest, events: [event], narration: [line] });
    return told ? [h("li", { "data-event": event.type }, told)] : [];
  });
}

/**
 * The table still shows the game as it is stored, so the moves of this command so far are drawn over it.
 * @param {Wire.View} view
 * @param {import("./supply.js").Need} need
 */
function marks(view, { events, needed }) {
  const moves = events.filter((event) => event.type === "figure_moved");
  /** @param {string} id */
  const now = (id) => {
    const figure = figureOf(view, id);
    const at = moves.findLast((move) => move.figure === id)?.path.at(-1);
    return figure && { ...figure, at: at ?? figure.at };
  };
  const moved = [...new Set(moves.map((move) => move.figure))].flatMap((id) => now(id) ?? []);
  const rolling = needed.kind === "dice" && now(needed.figure ?? "");
  return [
    ...moves.map(({ path }) => trail(path, "route")),
    ...moved.map((figure) => circled(figure, "ghost")),
    rolling && circled(rolling, "chosen"),
  ];
}

/**
 * @param {Game} game
 * @param {import("../board/board.js").Board} board
 * @param {import("./supply.js").Need} need
 * @param {AbortSignal} signal Aborts when the pad is taken away.
 */
export function pad(game, board, need, signal) {
  const { supply } = game;
  const { needed } = need;
  const keypad = needed.kind === "dice" ? diceKeys(game, needed, enter, signal) : cardKeys(game, need, enter);
  const lines = h("ol.so-far", { tabindex: 0, "aria-label": t("pad.story") });
  const objection = h("p.objection", { role: "alert" });
  const confirm = commandButton(
    { class: "primary confirm", "data-key": "confirm" },
    () => send(false),
    icon("check"),
    t("confirm"),
  );
  const rest = t(`pad.rest.${needed.kind}`);
  const leave = () => confirmFirst(rest, t("pad.rest.help"), () => send(true), { signal });
  const back = t(supply.needs.length > 1 ? "pad.back" : "pad.cancel");
  const controls = h(
    "fieldset.asking.pad",
    { "aria-label": t("pad") },
    h("header", {}, keypad.heading),
    lines,
    keypad.element,
    objection,
    h(
      "div.commit",
      {},
      commandButton(
        { "data-key": "back", title: back, "aria-label": back },
        () => supply.back(),
        icon("previous"),
      ),
      confirm,
      h("button", { "data-key": "rest", click: leave }, rest),
    ),
  );

  /**
   * @param {(number | string)[]} entered
   * @param {boolean} [keyed] Whether it came from a key of the keyboard's own.
   */
  function enter(entered, keyed) {
    if (controls.disabled) return;
    supply.type(entered);
    confirm.disabled = !keypad.draw(entered);
    renew(confirm);
    if (keyed && !confirm.disabled) confirm.focus();
  }

  /** @param {boolean} rollRest */
  async function send(rollRest) {
    if (controls.disabled || signal.aborted) return;
    // A disabled control would drop the focus.
    if (controls.contains(document.activeElement)) controls.parentElement?.focus({ preventScroll: true });
    controls.disabled = true;
    try {
      await supply.send(rollRest);
    } catch (error) {
      controls.disabled = false;
      if (signal.aborted) complain(error);
      objection.replaceChildren(refusalOf(error));
    }
  }

  function tell() {
    fill(lines, story(game, supply.needs.at(-1) ?? need));
    requestAnimationFrame(() => lines.scrollTo(0, lines.scrollHeight));
  }

  tell();
  supply.translate().then(tell, () => {});
  board.mark(marks(game.view, need));
  confirm.disabled = !keypad.draw(supply.typed());
  return controls;
}
