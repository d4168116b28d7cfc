// What the review says of the moment on show. A mistake has its better plan drawn, and can be tried.

import { badge } from "../board/emblems.js";
import { attempt } from "../page/dialogs.js";
import { fill, h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { commandButton } from "../page/presses.js";
import { openFork } from "../seats/sharing.js";
import { t, unbroken } from "../words/words.js";
import { carryPlan } from "./hints.js";
import { planLayer } from "./plans.js";
import { change, openReview } from "./review.js";

/**
 * @param {import("../game/game.js").Game} game
 * @param {import("../board/board.js").Board} board
 * @param {import("./reviewing.js").Reviewing} reviewing
 */
export function momentCard(game, board, reviewing) {
  const element = h("section.panel.remarks", { tabindex: 0, "aria-label": t("review"), hidden: true });
  const sketch = planLayer(game, board);
  /** @type {unknown[]} */
  let drawn = [];

  /** @param {Wire.Misplay} mistake */
  function tryIt(mistake) {
    const fork = attempt(() =>
      openFork(game, mistake.seat, { at: mistake.at, undo: "free" }, (id) => carryPlan(id, mistake)),
    );
    return commandButton(
      { class: "primary", "data-key": "try", title: t("try.help", { name: game.player(mistake.seat) }) },
      fork,
      icon("fork"),
      t("try"),
    );
  }

  /**
   * @param {"previous" | "next"} way
   * @param {import("./reviewing.js").Remark | undefined} to
   */
  function step(way, to) {
    const label = t(`review.${way}`);
    const click = () => to && reviewing.show(to.index);
    return h(
      "button.tool",
      { "data-key": way, title: label, "aria-label": label, disabled: !to, click },
      icon(way),
    );
  }

  function draw() {
    const { index, live } = game;
    const subject = [index, live, reviewing.review, game.undone];
    if (subject.every((part, place) => part === drawn[place])) return;
    drawn = subject;
    const remarks = live ? [] : reviewing.remarks;
    const here = remarks.filter((remark) => remark.index === index);
    const [mistake] = here.flatMap((remark) => ("mistake" in remark ? remark.mistake : []));
    const [swung] = here.filter((remark) => "swing" in remark);
    const told = mistake ?? swung?.swing;
    sketch(
      mistake && { commands: [...mistake.better, ...mistake.then], track: mistake.track },
      mistake && { commands: mistake.played, track: mistake.played_track },
    );
    element.hidden = !told;
    if (!told) return fill(element);
    const kind = swung?.turning ? t("review.turning") : t("review.moment");
    fill(
      element,
      h(
        "header",
        {},
        badge(told.seat),
        h("h2", {}, mistake ? t("review.mistake") : kind),
        change(mistake ? -mistake.loss : (swung?.swing.swing ?? 0)),
        step(
          "previous",
          remarks.findLast((remark) => remark.index < index),
        ),
        step(
          "next",
          remarks.find((remark) => remark.index > index),
        ),
      ),
      h("p", {}, unbroken(told.sentence)),
      mistake &&
        h("p.key", {}, h("span.better", {}, t("plan.better")), h("span.played", {}, t("plan.played"))),
      h(
        "div.commit",
        {},
        mistake && tryIt(mistake),
        h("button", { "data-key": "review", click: () => openReview(game) }, icon("chart"), t("review")),
      ),
      mistake &&
        swung &&
        h("p.hint", {}, h("strong", {}, t("review.before")), ` ${unbroken(swung.swing.sentence)}`),
    );
  }
  return { element, draw };
}

/**
 * For the chronicle: each mistake follows its last command, and leads back to the better plan.
 * @param {import("./reviewing.js").Reviewing} reviewing
 * @returns {(seq: number) => HTMLElement[]}
 */
export function mistakeNotes(reviewing) {
  const { game } = reviewing;
  /** @type {WeakMap<Wire.Misplay, HTMLElement>} */
  const notes = new WeakMap();

  /** @param {Wire.Misplay} mistake */
  function note(mistake) {
    const { at, seat, loss, sentence } = mistake;
    const label = h("small", {}, h("i.mistake", { "data-seat": seat }), t("review.mistake"), change(-loss));
    const click = () => reviewing.show(game.indexOf(at));
    const item = notes.get(mistake) ?? h("li.note", {}, h("button", { click }, label, unbroken(sentence)));
    notes.set(mistake, item);
    return item;
  }
  return (seq) =>
    game.undone.has(seq)
      ? []
      : (reviewing.review?.mistakes.filter(({ until }) => until === seq).map(note) ?? []);
}
