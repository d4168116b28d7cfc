// The review of a game: how the chances moved, each side's play, luck and points, and the moments that mattered.

import { badge, EMBLEMS } from "../board/emblems.js";
import { dialog } from "../page/dialogs.js";
import { fill, h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { count, number, percent, t, unbroken } from "../words/words.js";
import { reviewGraph } from "./graph.js";
import { reasonList } from "./reasons.js";
import { Reviewing } from "./reviewing.js";

/** @typedef {import("../game/game.js").Game} Game */

/** The mistakes that are listed before the rest are folded away. */
const LISTED = 6;

/** @param {number} share */
const points = (share) => Math.round(100 * share);

/** @param {number} share A change of win chance, which is shown in points. */
export function change(share) {
  const amount = points(share);
  const sign = amount > 0 ? "+" : amount < 0 ? "−" : "";
  return h("b.change", { class: sign && (amount > 0 ? "gain" : "loss") }, sign, Math.abs(amount));
}

/**
 * Opens the review, and shows how far it has come.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export function reviewButton(game, signal) {
  const reviewing = Reviewing.of(game);
  const button = h("button.to-review", { click: () => openReview(game) });

  function draw() {
    const { progress } = reviewing;
    const label = t(game.latest.view.result ? "review.open" : "review.so_far");
    button.style.setProperty("--progress", `${100 * (progress ?? 0)}%`);
    refresh(button, icon("chart"), label, progress !== null && h("span", {}, percent(progress)));
  }
  reviewing.on(draw, signal);
  game.on("change", draw, signal);
  draw();
  return button;
}

/** @param {Game} game */
export function openReview(game) {
  const reviewing = Reviewing.of(game);
  const closed = new AbortController();
  const body = h("div.stack.review", { tabindex: -1 });
  const meter = h("progress", { "aria-label": t("review.working") });
  const waiting = h(
    "div.working",
    {},
    h("p", {}, t("review.working")),
    meter,
    h("p.hint", {}, t("review.wait")),
  );
  const box = dialog(t(game.latest.view.result ? "review.title" : "review.so_far"), body);
  box.classList.add("wide", "widest");
  box.addEventListener("close", () => closed.abort());

  /** @param {number} index */
  function choose(index) {
    box.close();
    reviewing.show(index);
  }

  function draw() {
    const { review, progress, failure } = reviewing;
    meter.value = progress ?? 0;
    const again = h("button", { click: () => reviewing.request() }, t("retry"));
    if (failure) fill(body, h("p.objection", { role: "alert" }, failure), again);
    else if (review && progress === null) fill(body, report(reviewing, review, choose));
    else if (!waiting.isConnected) fill(body, waiting);
  }
  reviewing.request();
  reviewing.on(draw, closed.signal);
  draw();
}

/**
 * @param {Reviewing} reviewing
 * @param {Wire.Review} review
 * @param {(index: number) => void} choose
 */
function report(reviewing, review, choose) {
  const { game } = reviewing;
  if (review.points.length < 2) return [h("p", {}, t("review.empty"))];

  /**
   * @param {Wire.Misplay | Wire.TurningPoint} told
   * @param {string} [label] By default, whose it is.
   */
  function moment(told, label = game.player(told.seat)) {
    const [seq, share] = "loss" in told ? [told.at, -told.loss] : [told.until, told.swing];
    const when = h("small", {}, h("bdi", {}, label), ` · ${t("round", { round: told.round })}`);
    return h(
      "button.choice",
      { click: () => choose(game.indexOf(seq)) },
      badge(told.seat),
      h("span", {}, when, unbroken(told.sentence)),
      change(share),
    );
  }
  const mistakes = review.mistakes.map((mistake) => moment(mistake));
  const turns = review.turning_points.map((turn) => moment(turn));
  const lesser = mistakes.slice(LISTED);
  const sides = review.sides.map(({ seat }) => h("span", {}, badge(seat), h("bdi", {}, game.player(seat))));
  return [
    h("p.hint", {}, t("review.help"), " ", t(reviewing.final ? "review.hindsight" : "review.partial")),
    reviewGraph(reviewing, review, choose),
    h(
      "p.key",
      {},
      sides,
      h("span", {}, h("i.turning"), t("review.turning")),
      h("span", {}, h("i.mistake"), t("review.mistake")),
    ),
    h(
      "div.accounts",
      {},
      review.sides.map((side) => sideOf(reviewing, side, moment)),
    ),
    h("p.hint", {}, t("review.split.help")),
    h(
      "div.lists",
      {},
      h(
        "section.options.mistakes",
        {},
        h("h3", {}, t("review.mistakes")),
        h("p.hint", {}, t(mistakes.length ? "review.mistakes.help" : "review.mistakes.none")),
        mistakes.slice(0, LISTED),
        lesser.length > 0 &&
          h("details", {}, h("summary", {}, count("slips", lesser.length)), h("div.options", {}, lesser)),
      ),
      h(
        "section.options.turns",
        {},
        h("h3", {}, t("review.turns")),
        h("p.hint", {}, t(turns.length ? "review.turns.help" : "review.turns.none")),
        turns,
      ),
    ),
    review.unjudged > 0 && h("p.hint", {}, t("review.unjudged", { steps: count("steps", review.unjudged) })),
  ];
}

/**
 * @param {Reviewing} reviewing
 * @param {Wire.Schemas["SideReview"]} side
 * @param {(told: Wire.TurningPoint, label: string) => HTMLElement} moment
 */
function sideOf({ game, final }, side, moment) {
  const { seat, best, worst, briefing } = side;
  const won = final && game.latest.view.result?.winners.includes(seat);
  // A running game's briefing has paid nothing yet, and is not among the sources.
  const unpaid = briefing && !side.sources.some(({ source }) => source === "briefing");
  /** @type {import("./reasons.js").Reason[]} */
  const pending = unpaid
    ? [{ source: "briefing", points: 0, scored: false, sentence: briefing.sentence }]
    : [];
  return h(
    "section.account",
    { "data-seat": seat },
    h(
      "header",
      {},
      badge(seat, won ? EMBLEMS.crown : undefined),
      h("h3", {}, h("bdi", {}, game.player(seat))),
      h("b", {}, count("points", side.score)),
    ),
    h("div", {}, h("h4", {}, t("review.sources")), reasonList([...side.sources, ...pending], briefing)),
    h(
      "div",
      {},
      h("h4", {}, t("review.split")),
      split(side, final),
      side.judged > 0 &&
        h(
          "p.hint",
          {},
          unbroken(
            t("review.loss", {
              loss: points(side.loss),
              choices: count("choices", side.judged),
              mean: number((100 * side.loss) / side.judged),
            }),
          ),
        ),
    ),
    h("div.options", {}, best && moment(best, t("review.best")), worst && moment(worst, t("review.worst"))),
  );
}

/**
 * From the chance at the start to the result, each bar going on from the one above.
 * @param {Wire.Schemas["SideReview"]} side
 * @param {boolean} final
 */
function split({ start, result, dice_luck, card_luck }, final) {
  // Play takes up the rounding, so that the figures on show add up.
  const play = (points(result) - points(start) - points(dice_luck) - points(card_luck)) / 100;
  const stops = [start, start + play, start + play + dice_luck, result];
  const [low, high] = [Math.min(0, ...stops), Math.max(1, ...stops)];

  /**
   * @param {string} label
   * @param {number} from
   * @param {number} to
   * @param {number} [by] For a change, and not a level.
   */
  function row(label, from, to, by) {
    const bar = h("i", { class: by === undefined ? null : by < 0 ? "loss" : "gain" });
    bar.style.left = `${(100 * (Math.min(from, to) - low)) / (high - low)}%`;
    bar.style.width = `${(100 * Math.abs(to - from)) / (high - low)}%`;
    const figure = by === undefined ? h("b", {}, percent(to)) : change(by);
    return h("div", {}, h("dt", {}, label), h("dd", {}, h("span", {}, bar), figure));
  }
  return h(
    "dl.split",
    {},
    row(t("review.start"), 0, start),
    row(t("review.play"), start, start + play, play),
    row(t("review.dice"), start + play, start + play + dice_luck, dice_luck),
    row(t("review.cards"), start + play + dice_luck, result, card_luck),
    row(t(final ? "review.result" : "review.now"), 0, result),
  );
}
