// The buttons of an activation. Which are lit comes from the service's options.

import { portrait } from "../board/emblems.js";
import { whyNot } from "../explain/unavailable.js";
import { combatantOf } from "../game/figures.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { weaponName } from "../panels/sheet.js";
import { lookUp, say, t } from "../words/words.js";
import { gist } from "./forecast.js";
import { improvise } from "./improvise.js";
import { leavesTheGround, targetOf } from "./plan.js";

/** @typedef {import("../game/game.js").Game} Game */
/** @typedef {import("./plan.js").Plan} Plan */

/** @param {Wire.View} view */
export function ordersLeft({ activation }) {
  const { may_advance, may_act } = activation ?? {};
  return t(`orders.${may_advance && may_act ? "both" : may_advance ? "advance" : "act"}`);
}

/**
 * @param {Game} game
 * @param {Wire.Fighter} fighter
 */
export function heading(game, fighter) {
  return h(
    "header",
    {},
    portrait(fighter),
    h("div", {}, h("h2", {}, game.name(fighter.id)), h("small", {}, ordersLeft(game.view))),
  );
}

/**
 * What the scenario has fighters do to an objective, if anything.
 * @param {Game} game
 */
const objectiveAction = ({ pack, view }) => pack.scenarios[view.scenario ?? ""]?.objectives?.action;

/**
 * The key of an order's words.
 * @param {Game} game
 * @param {string} type
 */
const orderKey = (game, type) => `order.${type === "interact" ? (objectiveAction(game) ?? "seize") : type}`;

/**
 * @param {Game} game
 * @param {Wire.Command} command
 * @param {Wire.Preview["route"]} [route]
 */
export function orderLabel(game, command, route) {
  const spell = command.type === "cast" && game.pack.spells[command.spell];
  const target = targetOf(command);
  const ways = (route?.path ?? ("path" in command && command.path ? command.path : [])).map(
    (leg) => leg.via ?? "walk",
  );
  const feats = [...new Set(ways)].filter((way) => way !== "walk").map((way) => ` · ${t(`way.${way}`)}`);
  const verb = spell ? say(spell.name) : lookUp(orderKey(game, command.type));
  return `${verb}${feats.join("")}${target ? ` → ${game.name(target)}` : ""}`;
}

/**
 * The usual orders stay in place when they cannot be given, so that the hand learns where they are, and say why.
 * @param {import("./turn.js").Turn} turn
 * @param {Plan} plan
 * @param {(verb: string) => void} choose
 */
export function verbButtons(turn, plan, choose) {
  const { game, view } = turn;
  const { profile, health, max_health } = plan.fighter;
  const { may_act, may_improvise } = view.activation ?? {};

  /** @param {string} verb */
  function offered(verb) {
    if (verb === "improvise") return !!(may_act && may_improvise);
    return verb === "move" ? plan.mayMove : plan.optionsFor(verb).length > 0;
  }

  /**
   * @param {import("../page/icons.js").IconName} sign
   * @param {string} verb
   * @param {string} label
   * @param {string | null | undefined} help
   */
  function button(sign, verb, label, help) {
    const attributes = !offered(verb)
      ? { class: "unavailable", title: t("unavailable"), click: () => whyNot(turn, verb, label) }
      : verb === "improvise"
        ? { title: help, click: () => improvise(turn, plan.fighter) }
        : { "aria-pressed": plan.verb === verb, title: help, click: () => choose(verb) };
    return h("button", { "data-key": verb, ...attributes }, icon(sign), h("span", {}, label));
  }

  const shoots = profile.weapons.some((weapon) => weapon.range);
  const usual = /** @type {const} */ ([
    ["move", true],
    ["charge", true],
    ["fire", shoots],
    ["suppress", shoots],
    ["strike", true],
    ["hold", true],
    ["first_aid", health < max_health],
    ["interact", !!objectiveAction(game) && Object.keys(view.objectives).length > 0],
  ]);
  const orders = usual
    .filter(([type, shown]) => shown || offered(type))
    .map(([type]) => {
      const key = orderKey(game, type);
      return button(type, type, lookUp(key) ?? type, lookUp(`${key}.help`));
    });
  const spells = profile.spells.map((id) => {
    const spell = game.pack.spells[id];
    return spell && button("cast", `cast ${id}`, say(spell.name), spell.text && say(spell.text));
  });
  return [...orders, ...spells, button("improvise", "improvise", t("order.improvise"), t("improvise.help"))];
}

/**
 * @param {Plan} plan
 * @param {(way: import("./plan.js").Way) => void} travel
 * @param {() => void} dropLeg
 */
export function wayButtons(plan, travel, dropLeg) {
  const ways = /** @type {const} */ (["auto", "walk", "climb", "jump"]).map((way) =>
    h(
      "button",
      { "data-key": `way ${way}`, "aria-pressed": plan.way === way, click: () => travel(way) },
      t(`way.${way}`),
    ),
  );
  const back = h(
    "button",
    {
      "data-key": "drop",
      disabled: !plan.legs.length,
      title: t("way.drop"),
      "aria-label": t("way.drop"),
      click: dropLeg,
    },
    icon("undo"),
  );
  return [
    h("div.segments", { role: "group", "aria-label": t("way") }, ways, plan.way !== "auto" && back),
    h(
      "p.hint",
      {},
      t(plan.way === "auto" ? "way.auto.help" : "way.legs.help"),
      plan.mayRiskAJump && ` ${t("way.risky")}`,
    ),
  ];
}

/**
 * @param {Game} game
 * @param {Plan} plan
 * @param {(commands: Wire.Command[]) => void} look
 * @param {(command: Wire.Command) => void} pin
 */
export function targetList(game, plan, look, pin) {
  const [type, spellId = ""] = plan.verb?.split(" ") ?? [];
  const text = game.pack.spells[spellId]?.text;
  const help = h(
    "p.hint",
    {},
    text ? say(text) : (lookUp(`${orderKey(game, type ?? "")}.help`) ?? t("orders.help")),
  );
  const rows = plan.optionsFor(plan.verb).flatMap(({ command, odds }) => {
    const target = targetOf(command) ?? (command.type === "cast" ? plan.fighter.id : null);
    if (!target) return [];
    const figure = combatantOf(game.view, target);
    const weapon = plan.fighter.profile.weapons.find(
      ({ id }) => "weapon" in command && id === command.weapon,
    );
    const key = JSON.stringify(command);
    return [
      h(
        "button.choice",
        {
          "data-key": key,
          "aria-pressed": key === JSON.stringify(plan.command),
          click: () => pin(command),
          pointerenter: () => look([command]),
          pointerleave: () => look([]),
        },
        figure ? portrait(figure) : icon("interact"),
        h(
          "span",
          {},
          h("strong", {}, game.name(target)),
          weapon && h("small", {}, weaponName(game.pack, weapon)),
          leavesTheGround(command) && h("small", {}, t("way.heights")),
        ),
        odds && gist(odds),
      ),
    ];
  });
  return [help, rows.length > 0 && h("div.targets", {}, rows)];
}
