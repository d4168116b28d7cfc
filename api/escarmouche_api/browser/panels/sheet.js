// The numbers of the figure that is pointed at, or else of the active fighter.

import { portrait } from "../board/emblems.js";
import { combatantOf, nameOf } from "../game/figures.js";
import { h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { number, say, t } from "../words/words.js";

export const CHARACTERISTICS = /** @type {const} */ (["move", "combat", "endurance", "defence", "will"]);

/**
 * @param {Wire.Pack} pack
 * @param {Wire.Profile["weapons"][number]} weapon
 */
export function weaponName(pack, { name, id }) {
  const entry = pack.weapons[id];
  return entry && (!name || name === entry.name.en) ? say(entry.name) : (name ?? id);
}

/**
 * @param {import("../game/game.js").Game} game
 * @param {(id: string) => HTMLElement | null} reach What is said of how far a figure can move and shoot.
 */
export function sheet(game, reach) {
  const element = h("section.panel.sheet", { tabindex: 0, "aria-label": t("sheet") });
  /** @type {string | undefined} */
  let shown;
  /** @type {string | undefined} */
  let active;

  /** @param {string} [id] */
  function draw(id) {
    const { view, pack } = game;
    if (view.activation?.fighter !== active) shown = view.activation?.fighter ?? shown;
    active = view.activation?.fighter;
    const reserves = view.sides.flatMap((side) => side.reserve);
    const find = (wanted = "") =>
      combatantOf(view, wanted) ?? reserves.find((fighter) => fighter.id === wanted);
    if (find(id)) shown = id;
    const figure = find(shown);
    refresh(
      element,
      figure
        ? describe(pack, figure, figure.id === active, reach(figure.id))
        : h("p.hint", {}, t("sheet.hint")),
    );
  }
  return { element, draw };
}

/**
 * @param {Wire.Pack} pack
 * @param {readonly string[]} ids
 * @param {string} [weapon] The name of the weapon that has them.
 */
function abilityRows(pack, ids, weapon) {
  return [...new Set(ids)].map((id) => {
    const ability = pack.abilities[id];
    if (!ability) return null;
    const text = ability.text && h("p.hint", {}, say(ability.text));
    return h("li", {}, icon("ability"), h("span", {}, say(ability.name)), h("small", {}, weapon ?? ""), text);
  });
}

/**
 * @param {Wire.Pack} pack
 * @param {Wire.Fighter | Wire.Hostile} figure
 * @param {boolean} active
 * @param {HTMLElement | null} reach
 */
function describe(pack, figure, active, reach) {
  const { profile, health, max_health } = figure;
  const fighter = "seat" in figure ? figure : null;
  const traits = [t(`kind.${profile.kind}`), fighter ? t("rank", { rank: profile.rank }) : t("hostile")];
  const states = [
    fighter?.leader && t("leader"),
    fighter?.reaction && t("marker.reaction"),
    fighter?.activated && !active && t("marker.activated"),
    !!fighter?.gauge && t("marker.gauge", { gauge: fighter.gauge }),
    figure.at.z > 0 && t("marker.high", { height: number(figure.at.z) }),
  ];
  const characteristics = CHARACTERISTICS.map((name) => {
    const changes = figure.modifiers.filter((modifier) => modifier.characteristic === name);
    return h(
      "div",
      { title: t(`term.${name}`) },
      h("dt", {}, t(`short.${name}`)),
      h(
        "dd",
        {},
        number(profile[name] ?? profile.endurance),
        changes.map(({ by }) => h("sup", {}, by < 0 ? "−" : "+", Math.abs(by))),
      ),
    );
  });
  const weapons = profile.weapons.flatMap((weapon) => {
    const { power, range, burst } = weapon;
    const numbers = range
      ? t("weapon.ranged", { power, range: number(range), burst })
      : t("weapon.melee", { power });
    const name = weaponName(pack, weapon);
    return [
      h("li", {}, icon(range ? "fire" : "strike"), h("span", {}, name), h("small", {}, numbers)),
      ...abilityRows(pack, weapon.abilities, name),
    ];
  });
  const spells = profile.spells.map((id) => {
    const spell = pack.spells[id];
    if (!spell) return null;
    const level = h("small", {}, t("spell.level", { level: spell.level }));
    const text = spell.text && h("p.hint", {}, say(spell.text));
    return h("li", {}, icon("cast"), h("span", {}, say(spell.name)), level, text);
  });
  return [
    h(
      "header",
      {},
      portrait(figure),
      h("div", {}, h("h3", {}, nameOf(pack, figure)), h("small", {}, traits.join(" · "))),
      h("b.health", { title: t("health") }, health, h("small", {}, `/${max_health}`)),
    ),
    h("dl", {}, characteristics),
    reach,
    h("ul.arsenal", {}, weapons, abilityRows(pack, profile.abilities), spells),
    h(
      "p.chips",
      {},
      states.map((state) => state && h("span", {}, state)),
    ),
  ];
}
