import { ruleLink } from "../explain/links.js";
import { h, s } from "../page/dom.js";
import { count, lookUp, say, t } from "../words/words.js";

/** Followed by an ability's id, it is the rule of that ability's term in a pool. */
const ABILITY = "ability.";

/** Where the pips of each face lie on a three by three grid. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/**
 * @param {number} face
 * @param {boolean} success
 */
export function die(face, success) {
  const pips = [...(PIPS[face - 1] ?? "")].map(Number);
  return s(
    "svg.die",
    { viewBox: "0 0 20 20", class: success ? "success" : null, role: "img", "aria-label": face },
    s("rect", { x: 0.6, y: 0.6, width: 18.8, height: 18.8, rx: 4.2 }),
    pips.map((cell) =>
      s("circle", { cx: 5.4 + (cell % 3) * 4.6, cy: 5.4 + Math.floor(cell / 3) * 4.6, r: 1.85 }),
    ),
  );
}

/**
 * The faces in rolled order. The service counted the successes; they are the highest faces.
 * @param {Wire.Roll} roll
 */
export function faces({ faces, successes, rule }) {
  const lowest = faces.toSorted((a, b) => b - a)[successes - 1] ?? 7;
  const score = faces.length ? count("successes", successes) : t("dice.none");
  return h(
    "span.dice",
    {},
    faces.map((face) => die(face, face >= lowest)),
    !rule.endsWith(".mishap") && h("b", {}, score),
  );
}

/**
 * @param {import("./game.js").Game} game
 * @param {Wire.Roll} roll
 * @param {Wire.View} [view]
 */
export const roller = (game, { figure, seat }, view) =>
  figure ? game.name(figure, view) : game.player(seat ?? 0);

/**
 * A pool term by term, each a link to its rule. A rule that this page has no words for shows as its id.
 * @param {Wire.Pack} pack
 * @param {readonly Wire.Term[]} terms
 * @param {{ tabindex?: number }} [focus]
 */
export function breakdown(pack, terms, focus) {
  return h(
    "span.terms",
    {},
    terms.map(({ rule, dice }, index) => {
      const ability = rule.startsWith(ABILITY) ? pack.abilities[rule.slice(ABILITY.length)] : undefined;
      const words = rule.split(".").map((part) => lookUp(`term.${part}`));
      const label = ability ? say(ability.name) : (words.findLast(Boolean) ?? rule);
      const sign = dice < 0 ? "−" : index ? "+" : "";
      return ruleLink(
        rule,
        { class: dice < 0 ? "less" : null, title: ability?.text && say(ability.text), ...focus },
        h("b", {}, sign, Math.abs(dice)),
        " ",
        label,
      );
    }),
  );
}
