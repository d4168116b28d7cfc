// The buttons of an activation. Which are lit comes from the service's options.

import { portrait } from "../board/emblems.js";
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
  const verb = spell ? say(spell.name) : lookUp(`order.${command.type}`);
  return `${verb}${feats.join("")}${target ? ` → ${game.name(target)}` : ""}`;
}

/**
 * The usual orders stay in place when they cannot be given, so that the hand learns where they are.
 * @param {import("./turn.js").Turn} turn
 * @param {Plan} plan
 * @param {(verb: string) => void} choose
 */
export function verbButtons(turn, plan, choose) {
  const { profile } = plan.fighter;
  const offered = (/** @type {string} */ verb) =>
    verb === "move" ? plan.mayMove : plan.optionsFor(verb).length > 0;
  /**
   * @param {import("../page/icons.js").IconName} sign
   * @param {string} verb
   * @param {string} label
   * @param {string | null} help
   */
  const button = (sign, verb, label, help) =>
    h(
      "button",
      {
        "data-key": verb,
        "aria-pressed": plan.verb === verb,
        disabled: !offered(verb),
        title: help,
        click: () => choose(verb),
      },
      icon(sign),
      h("span", {}, label),
    );
  const shoots = profile.weapons.some((weapon) => weapon.range);
  const usual = ["move", "charge", "strike", "hold", ...(shoots ? ["fire", "suppress"] : [])];
  const orders = /** @type {const} */ ([
    "move",
    "charge",
    "fire",
    "suppress",
    "strike",
    "hold",
    "first_aid",
    "interact",
  ])
    .filter((type) => usual.includes(type) || offered(type))
    .map((type) => button(type, type, t(`order.${type}`), t(`order.${type}.help`)));
  const spells = profile.spells.map((id) => {
    const spell = turn.game.pack.spells[id];
    return spell && button("cast", `cast ${id}`, say(spell.name), spell.text && say(spell.text));
  });
  const { may_act, may_improvise } = turn.view.activation ?? {};
  const improvising = h(
    "button",
    {
      "data-key": "improvise",
      disabled: !(may_act && may_improvise),
      title: t("improvise.help"),
      click: () => improvise(turn, plan.fighter),
    },
    icon("improvise"),
    h("span", {}, t("order.improvise")),
  );
  return [...orders, ...spells, improvising];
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
  const help = h("p.hint", {}, text ? say(text) : (lookUp(`order.${type}.help`) ?? t("orders.help")));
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
