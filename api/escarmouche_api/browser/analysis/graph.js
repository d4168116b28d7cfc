// The win chances over a game: a band for each side, the first at the bottom, and the review's marks.

import { badge } from "../board/emblems.js";
import { fill, h, s } from "../page/dom.js";
import { percent, t, unbroken } from "../words/words.js";

/** @typedef {import("./reviewing.js").Reviewing} Reviewing */
/** Each side's chance, with its part of a draw, at `x` from 0 to 1. @typedef {{ x: number, chances: readonly number[] }} Sample */

/** How many mistakes get a full mark. The smaller ones get a dot. */
const NOTABLE = 6;

/**
 * @param {readonly number[]} chances
 * @param {number} seats
 */
const below = (chances, seats) => chances.slice(0, seats).reduce((sum, chance) => sum + chance, 0);

/** @param {Sample[]} samples */
function bands(samples) {
  /** @param {number} seats */
  const edge = (seats) =>
    samples.map(
      ({ x, chances }) => `${(1000 * x).toFixed(1)} ${(100 - 100 * below(chances, seats)).toFixed(1)}`,
    );
  const seats = [...(samples[0]?.chances.keys() ?? [])];
  return s(
    "svg",
    { viewBox: "0 0 1000 100", preserveAspectRatio: "none" },
    seats.map((seat) =>
      s("path.share", {
        "data-seat": seat,
        d: `M${[...edge(seat + 1), ...edge(seat).reverse()].join("L")}Z`,
      }),
    ),
    seats.length === 2 && s("path.even", { d: "M0 50H1000" }),
    seats.slice(1).map((seat) => s("path.frontier", { d: `M${edge(seat).join("L")}` })),
  );
}

/**
 * Marks are for the eye and the mouse. The review lists the same moments for the keyboard.
 * @param {Reviewing} reviewing
 * @param {(index: number) => Sample | undefined} sampleAt
 * @param {(index: number) => void} choose
 */
function marks(reviewing, sampleAt, choose) {
  const notable = reviewing.review?.mistakes.slice(0, NOTABLE) ?? [];
  return reviewing.remarks.map((remark) => {
    const sample = sampleAt(remark.index);
    if (!sample || ("swing" in remark && !remark.turning)) return null;
    const { seat, sentence } = "swing" in remark ? remark.swing : remark.mistake;
    const kind = "swing" in remark ? "turning" : notable.includes(remark.mistake) ? "mistake" : "slip";
    const click = () => choose(remark.index);
    const mark = h("i", { class: kind, "data-seat": seat, title: unbroken(sentence), click });
    const { x, chances } = sample;
    mark.style.left = `${100 * x}%`;
    // A turning point sits on its side's edge, and a mistake by the frame that is nearer its side.
    if (kind === "turning")
      mark.style.bottom = `${100 * below(chances, Math.min(seat + 1, chances.length - 1))}%`;
    else mark.style.bottom = 2 * seat < chances.length ? "5px" : "calc(100% - 5px)";
    return mark;
  });
}

/** @param {Wire.Standings} standings */
const sharesOf = ({ sides, draw_chance }) =>
  sides.map(({ win_chance }) => win_chance + draw_chance / sides.length);

/**
 * One step per command, as on the scrubber, so an undone stretch has its place too.
 * @param {import("../game/game.js").Game} game
 * @param {Reviewing} reviewing
 */
export function scrubberGraph(game, reviewing) {
  const element = h("div.graph", { "aria-hidden": true });
  /** @type {unknown[]} */
  let drawn = [];

  function draw() {
    const { review, final } = reviewing;
    const subject = [game.moments.length, review, final, game.undone];
    if (subject.every((part, place) => part === drawn[place])) return;
    drawn = subject;
    const hindsight = new Map(final ? review?.points.map(({ seq, chances }) => [seq, chances]) : []);
    const last = Math.max(1, game.moments.length - 1);
    const samples = game.moments.map(({ seq, view, standings }, index) => {
      const chances = hindsight.get(seq) ?? (standings && sharesOf(standings));
      return view.round && chances ? { x: index / last, chances } : undefined;
    });
    const played = samples.filter((sample) => !!sample);
    element.hidden = played.length < 2;
    fill(
      element,
      bands(played),
      marks(
        reviewing,
        (index) => samples[index],
        (index) => reviewing.show(index),
      ),
    );
  }
  return { element, draw };
}

/**
 * The review's own graph, from the first round on and without what was undone. Any point of it can be chosen.
 * @param {Reviewing} reviewing
 * @param {Wire.Review} review
 * @param {(index: number) => void} choose
 */
export function reviewGraph(reviewing, { points }, choose) {
  const { game } = reviewing;
  const samples = points.map(({ chances }, place) => ({ x: place / (points.length - 1), chances }));
  /** @param {number} index */
  function sampleAt(index) {
    const seq = game.moments[index]?.seq ?? 0;
    return samples[
      Math.max(
        0,
        points.findLastIndex((point) => point.seq <= seq),
      )
    ];
  }
  const rounds = points.map(({ round }, place) => {
    if (round === points[place - 1]?.round) return null;
    const chapter = h("b", {}, h("span", {}, t("round.short", { round })));
    chapter.style.left = `${(100 * place) / (points.length - 1)}%`;
    return chapter;
  });
  const readout = h("div.readout", { hidden: true });
  const area = bands(samples);

  /** @param {MouseEvent} event */
  function placeOf({ clientX }) {
    const { left, width } = area.getBoundingClientRect();
    return Math.round(Math.min(1, Math.max(0, (clientX - left) / width)) * (points.length - 1));
  }
  area.addEventListener("pointermove", (event) => {
    const place = placeOf(event);
    const x = place / (points.length - 1);
    const chances = points[place]?.chances.map((chance, seat) => h("span", {}, badge(seat), percent(chance)));
    fill(readout, h("p", { class: x > 0.5 ? "before" : null }, chances));
    readout.style.left = `${100 * x}%`;
    readout.hidden = false;
  });
  area.addEventListener("pointerleave", () => readout.toggleAttribute("hidden", true));
  area.addEventListener("click", (event) => choose(game.indexOf(points[placeOf(event)]?.seq ?? 0)));
  const attributes = { role: "img", "aria-label": t("chance.caption") };
  return h("div.graph", attributes, area, rounds, marks(reviewing, sampleAt, choose), readout);
}
