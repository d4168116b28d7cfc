// Beside a lesson's table: what to do now, and a way on from wherever the learner has got to.

import { moveTo } from "../board/shapes.js";
import { figureOf } from "../game/figures.js";
import { attempt, confirmOnTouch } from "../page/dialogs.js";
import { fill, h, refresh, s } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { commandButton } from "../page/presses.js";
import { targetOf } from "../play/plan.js";
import { GameRoutes } from "../service/routes.js";
import { lookUp, t } from "../words/words.js";
import { lessonIn, openFirstGame, openLesson, pass, perform } from "./course.js";
import { LESSONS } from "./lessons.js";
import { progressOf, seatOf } from "./progress.js";

/**
 * Where on the table a step wants the learner to pick.
 * @param {Wire.View} view
 * @param {import("./lessons.js").Step} step
 */
function goalOf(view, { ring, commands: [command] }) {
  if (ring || !command) return ring;
  const named = "fighter" in command ? command.fighter : "sentinel" in command ? command.sentinel : null;
  const figure = figureOf(view, named ?? targetOf(command) ?? "");
  return figure && { ...figure.at, radius: figure.base / 2 + 1.7 };
}

/**
 * @param {import("../game/game.js").Game} game
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal
 * @returns {import("../game/screen.js").Part[]} None unless the game is a lesson.
 */
export function coach(game, board, signal) {
  const kept = lessonIn(game.routes.id);
  if (!kept) return [];
  const { lesson, tokens } = kept;
  const { id, steps } = lesson;
  const progress = () => progressOf(steps, game.moments);
  const learnersTurn = () => {
    const { index, astray } = progress();
    return !astray && index < steps.length && !steps[index]?.tutor;
  };
  game.lesson = { title: () => t(`lesson.${id}`), learnersTurn };

  const goal = board.layer();
  const [place, text, actions] = [h("small"), h("p", { role: "status", tabindex: 0 }), h("div.actions")];
  const heading = h("h2", {}, h("a", { href: "#/learn", title: t("learn.all") }, t(`lesson.${id}`)), place);
  const element = h(
    "section.panel.coach",
    { tabindex: -1, "aria-label": t("learn") },
    heading,
    actions,
    text,
  );

  /**
   * The lesson's games replace each other in the browser's history, so that Back leads to the list.
   * @param {string} key
   * @param {string} label
   * @param {() => Promise<string>} open
   */
  const leave = (key, label, open) =>
    commandButton(
      { class: "primary", "data-key": key },
      attempt(() => open().then((address) => signal.aborted || location.replace(address))),
      label,
    );

  /** @param {import("./progress.js").Progress} progress */
  function wayOn({ index, left, astray }) {
    const step = steps[index];
    const next = LESSONS[LESSONS.indexOf(lesson) + 1];
    if (astray) return leave("again", t("learn.again"), () => openLesson(lesson, index));
    if (!step && next) return leave("next", t("learn.next"), () => openLesson(next));
    if (!step) return leave("next", t("learn.game"), openFirstGame);
    const { seq } = game.latest;
    const play = attempt(() =>
      perform(new GameRoutes(game.routes.id, tokens[seatOf(step)] ?? null), left, seq),
    );
    const about = { "data-key": "step", "data-about": seq };
    return step.tutor
      ? commandButton({ class: "primary", ...about }, play, t("learn.on"), icon("next"))
      : commandButton(about, confirmOnTouch(t("learn.show"), t("learn.show.help"), play), t("learn.show"));
  }

  function draw() {
    const now = progress();
    const step = steps[now.index];
    if (!step) pass(lesson);
    const told = lookUp(`lesson.${id}.${step ? now.index + 1 : "end"}`);
    refresh(place, step ? t("learn.step", { step: now.index + 1, steps: steps.length }) : t("learn.passed"));
    refresh(text, now.astray ? t(step?.ring ? "learn.astray.ring" : "learn.astray") : told);
    refresh(actions, game.live && wayOn(now));
    element.classList.toggle("leading", game.live && !learnersTurn());
    const spot = step && game.live && learnersTurn() && goalOf(game.view, step);
    fill(goal, spot && s("circle.goal", { r: spot.radius, transform: moveTo(spot) }));
  }
  return [{ element, draw }];
}
