// A preview in words and bars. Every figure in it is the service's.

import { refusal } from "../explain/links.js";
import { breakdown } from "../game/dice.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { count, number, percent, say, t } from "../words/words.js";

const CHANCES = /** @type {const} */ (["kill", "suppress", "flight", "success", "backlash", "mishap"]);

/**
 * The odds in a few words, to compare choices by.
 * @param {Wire.Odds} odds
 */
export function gist({ dice, expected_wounds, suppress, success }) {
  const chance = suppress ?? success;
  const worth = chance === null ? t("odds.about", { wounds: number(expected_wounds ?? 0) }) : percent(chance);
  return h("span.gist", {}, h("b", {}, count("dice", dice)), h("small", {}, worth));
}

/** @param {readonly number[]} wounds */
function histogram(wounds) {
  const tallest = Math.max(...wounds);
  const bars = wounds.slice(0, 13).map((chance, lost) => {
    const bar = h("i");
    bar.style.height = `${(20 * chance) / tallest + 1}px`;
    return h("span", {}, h("small", {}, percent(chance)), bar, h("b", {}, lost ? `−${lost}` : "0"));
  });
  return h("div.histogram", { role: "group", "aria-label": t("odds.wounds"), title: t("odds.wounds") }, bars);
}

/**
 * @param {Wire.Pack} pack
 * @param {Wire.Odds} odds
 */
function chances(pack, odds) {
  const figures = CHANCES.map((name) => {
    const chance = odds[name];
    return (
      chance !== null &&
      (chance > 0 || name !== "kill") &&
      h("span", {}, h("b", {}, percent(chance)), ` ${t(`odds.${name}`)}`)
    );
  });
  return [
    h("p.pool", {}, h("strong", {}, count("dice", odds.dice)), breakdown(pack, odds.pool)),
    odds.opposed && h("p.pool", {}, h("strong", {}, t("odds.against")), breakdown(pack, odds.opposed)),
    h("div.odds", {}, h("p.chances", {}, figures), odds.wounds && odds.dice > 0 && histogram(odds.wounds)),
  ];
}

/**
 * One line for each kind of reaction, so that many enemies still fit.
 * @param {import("../game/game.js").Game} game
 * @param {Wire.Preview["reactions"]} reactions
 */
function threats(game, reactions) {
  return [...new Set(reactions.map(({ reaction }) => reaction))].map((kind) => {
    const able = reactions.filter(({ reaction }) => reaction === kind);
    const enemies = [...new Set(able.map(({ odds }) => odds.dice))].map((dice) => {
      const names = able.filter(({ odds }) => odds.dice === dice).map(({ figure }) => game.name(figure));
      return `${names.join(", ")} (${count("dice", dice)})`;
    });
    return t("route.threat", { reaction: t(`reaction.${kind}`), enemies: enemies.join(" · ") });
  });
}

/** @param {Wire.Preview["risk"]} risk Nothing is said of a way that is safe. */
function atStake(risk) {
  if (!risk) return "";
  const { arrival, wounds, expected_wounds, death } = risk;
  const sure = wounds.findIndex((chance) => chance > 1 - 1e-9);
  const lost =
    sure < 0
      ? t("stake.wounds", { wounds: number(Math.max(0.1, expected_wounds)) })
      : sure > 0 && t("stake.sure", { wounds: sure });
  const facts = [
    arrival < 1 - 1e-9 && t("stake.arrival", { chance: percent(arrival) }),
    lost,
    death > 0 && t("stake.death", { chance: percent(death) }),
  ];
  return facts.filter(Boolean).join(", ");
}

/**
 * What the risks of a move or a charge add up to, and what they would if every enemy who could reacted.
 * @param {Wire.Preview} preview
 */
function stakes({ risk, risk_if_opposed }) {
  const [alone, opposed] = [atStake(risk), atStake(risk_if_opposed)];
  const lines = [
    alone && t("stake.alone", { stakes: alone }),
    opposed && opposed !== alone && t("stake.opposed", { stakes: opposed }),
  ];
  return lines.some(Boolean) && h("p.stakes", {}, lines.filter(Boolean).join(" "));
}

/**
 * What can go wrong comes first, so that it is the last thing to be scrolled out of a small panel.
 * @param {import("../game/game.js").Game} game
 * @param {Wire.Preview} preview
 * @param {string} [title]
 * @param {import("../page/dom.js").Child[]} [warnings]
 */
export function forecast(game, preview, title, warnings = []) {
  const { legal, route, aim, odds, reactions } = preview;
  const inPool = [...(odds?.pool ?? []), ...(odds?.opposed ?? [])].map(({ rule }) => rule);
  const abilities = preview.abilities
    .filter((id) => !inPool.includes(`ability.${id}`))
    .map((id) => game.pack.abilities[id]);
  const facts = [
    route && t("route.cost", { cost: number(route.cost), allowance: number(route.allowance) }),
    ...(aim && !route
      ? [
          `${number(aim.distance)} cm`,
          t(aim.sight ? "aim.sight" : "aim.hidden"),
          aim.sight && (aim.covers.length ? count("covers", aim.covers.length) : t("aim.open")),
        ]
      : []),
    ...abilities.map((ability) => ability && say(ability.name)),
  ];
  const risks = [
    ...warnings,
    ...(route?.hazards ?? []).map(({ ground }) => t(`ground.${ground}`)),
    ...(route?.tests ?? []).map(({ test, succeed, fall_dice }) =>
      t(`route.${test}`, { chance: percent(succeed), fall: count("dice", fall_dice) }),
    ),
    ...threats(game, reactions),
  ];
  return [
    h(
      "div.chips",
      {},
      title && h("h3", {}, title),
      facts.map((fact) => fact && h("span", {}, fact)),
    ),
    !legal && h("p.objection", {}, refusal(preview)),
    h(
      "ul.risks",
      {},
      risks.map((risk) => risk && h("li", {}, icon("warning"), h("span", {}, risk))),
    ),
    stakes(preview),
    ...(odds ? chances(game.pack, odds) : []),
  ];
}
