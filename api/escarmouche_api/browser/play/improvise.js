// An action of the player's own invention, made of the effects that packs are made of.

import { dialog } from "../page/dialogs.js";
import { fill, h } from "../page/dom.js";
import { field, select } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { commandButton } from "../page/presses.js";
import { CHARACTERISTICS } from "../panels/sheet.js";
import { count, say, t } from "../words/words.js";
import { forecast } from "./forecast.js";

/** @typedef {import("../game/game.js").Game} Game */

/**
 * The form as the player left it, which even an undo does not take back.
 * @type {WeakMap<Game, { values: string[], effects: number }>}
 */
const unproposed = new WeakMap();

const EFFECTS = /** @type {const} */ ([
  "wound",
  "heal",
  "blast",
  "modify",
  "gauge",
  "marker",
  "push",
  "summon",
]);
const SUBJECTS = /** @type {const} */ (["target", "self", "friends", "enemies", "fighters", "hostiles"]);

/** @param {number} value */
const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/**
 * @param {Game} game
 * @param {Wire.Schemas["Effect"]} effect
 */
function describeEffect({ pack }, effect) {
  if (effect.type === "summon") {
    const hostile = pack.hostiles[effect.hostile];
    const name = hostile ? say(hostile.name) : effect.hostile;
    return `${t("effect.summon")} · ${effect.count} × ${name} · ${t(`near.${effect.near}`)}`;
  }
  const size = {
    wound: "amount" in effect && effect.amount,
    heal: "amount" in effect && effect.amount,
    blast: "dice" in effect && count("dice", effect.dice),
    modify:
      "rounds" in effect &&
      `${t(`term.${effect.characteristic}`)} ${signed(effect.by)}, ${count("rounds", effect.rounds)}`,
    gauge: "by" in effect && signed(effect.by),
    marker: "gain" in effect && signed(effect.gain ? 1 : -1),
    push: "distance" in effect && `${effect.distance} cm`,
  }[effect.type];
  const within = effect.within !== null && t("effect.near", { distance: effect.within });
  const parts = [
    t(`effect.${effect.type}`),
    size,
    t(`on.${effect.on}`),
    within,
    effect.only && t(`only.${effect.only}`),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * All that a player is asked to accept.
 * @param {Game} game
 * @param {Wire.Schemas["Improvise"]} action
 */
export function describeImprovisation(game, { description, characteristic, successes, effects, target }) {
  const test = t("improvise.test", {
    characteristic: t(`term.${characteristic}`),
    successes: count("successes", successes),
  });
  return [
    h("blockquote", {}, description),
    h("p.chips", {}, h("span", {}, test), target && h("span", {}, `→ ${game.name(target)}`)),
    h(
      "ul.risks",
      {},
      effects.map((effect) => h("li", {}, icon("improvise"), h("span", {}, describeEffect(game, effect)))),
    ),
  ];
}

const characteristics = () => CHARACTERISTICS.map((name) => /** @type {const} */ ([name, t(`term.${name}`)]));

/**
 * The fields of one effect.
 * @param {Game} game
 */
function effectRow({ pack }) {
  const type = select(
    EFFECTS.map((name) => [name, t(`effect.${name}`)]),
    "wound",
    arrange,
  );
  const size = h("input", { type: "number", value: 1, required: true });
  const subject = select(
    SUBJECTS.map((name) => [name, t(`on.${name}`)]),
    "target",
    arrange,
  );
  const within = h("input", { type: "number", min: 0, max: 300, value: 10 });
  const characteristic = select(characteristics(), "combat");
  const hostile = select(Object.entries(pack.hostiles).map(([id, entry]) => [id, say(entry.name)]));
  const fields = {
    characteristic: field(t("improvise.characteristic"), characteristic),
    hostile: field(t("hostile"), hostile),
    subject: field(t("effect.on"), subject),
    within: field(t("effect.within"), within),
  };
  const element = h(
    "fieldset.fields",
    {},
    field(t("effect"), type),
    field(t("effect.size"), size),
    Object.values(fields),
  );

  function arrange() {
    fields.characteristic.hidden = type.value !== "modify";
    fields.hostile.hidden = type.value !== "summon";
    fields.subject.hidden = type.value === "summon";
    fields.within.hidden = fields.subject.hidden || ["target", "self"].includes(subject.value);
    size.min = ["modify", "gauge", "marker"].includes(type.value) ? "-30" : "1";
    size.max = type.value === "summon" ? "6" : "30";
  }
  arrange();

  function effect() {
    const by = size.valueAsNumber;
    if (type.value === "summon") return { type: "summon", hostile: hostile.value, count: by };
    const particulars = {
      blast: { dice: by },
      modify: { characteristic: characteristic.value, by },
      gauge: { by },
      marker: { gain: by > 0 },
      push: { distance: by },
    }[type.value] ?? { amount: by };
    const near = fields.within.hidden || !within.value ? {} : { within: within.valueAsNumber };
    return { type: type.value, on: subject.value, ...near, ...particulars };
  }
  return { element, arrange, effect: () => /** @type {Wire.Effect} */ (effect()) };
}

/**
 * @param {import("./turn.js").Turn} turn
 * @param {Wire.Fighter} fighter
 */
export function improvise(turn, fighter) {
  const { game, view } = turn;
  const figures = [...Object.values(view.fighters), ...Object.values(view.hostiles)].filter(
    (figure) => figure.health > 0,
  );
  const description = h("textarea", {
    required: true,
    maxlength: 400,
    rows: 2,
    placeholder: t("improvise.example"),
  });
  const characteristic = select(characteristics(), "combat");
  const successes = h("input", { type: "number", min: 1, max: 30, value: 2, required: true });
  const rival = figures.find((figure) => !("seat" in figure && figure.seat === fighter.seat));
  const target = select(
    figures.map(({ id }) => [id, `${game.name(id)} (${id})`]),
    rival?.id,
  );
  const kept = unproposed.get(game);
  const rows = Array.from({ length: kept?.effects ?? 1 }, () => effectRow(game));
  let proposed = false;
  const effects = h("div.stack");
  const outlook = h("div.forecast", { role: "status" });

  const command = () =>
    /** @type {Wire.Order<"improvise">} */ ({
      type: "improvise",
      description: description.value.trim() || "…",
      characteristic: characteristic.value,
      successes: successes.valueAsNumber,
      target: target.value,
      effects: rows.map((row) => row.effect()),
    });

  async function foresee() {
    if (form.querySelector("input:invalid")) return;
    const asked = JSON.stringify(command());
    const preview = await turn.preview(command());
    if (asked === JSON.stringify(command())) fill(outlook, forecast(game, { ...preview, aim: null }));
  }

  /** @param {() => unknown} change */
  const resize = (change) => () => {
    change();
    fill(
      effects,
      rows.map((row) => row.element),
    );
    more.disabled = rows.length >= 6;
    fewer.disabled = !rows.length;
    foresee();
  };
  const more = h(
    "button.quiet",
    { click: resize(() => rows.push(effectRow(game))) },
    icon("plus"),
    t("effect.add"),
  );
  const fewer = h("button.quiet", { click: resize(() => rows.pop()) }, icon("minus"), t("effect.remove"));
  const form = h(
    "form.stack",
    {
      change: (event) => event.target !== description && foresee(),
      async submit(event) {
        event.preventDefault();
        proposed = await turn.send(command());
        if (proposed) unproposed.delete(game);
      },
    },
    h("p.hint", {}, t("improvise.help")),
    field(t("improvise.description"), description),
    h(
      "div.fields",
      {},
      field(t("improvise.characteristic"), characteristic),
      field(t("improvise.successes"), successes),
      field(t("on.target"), target),
    ),
    effects,
    h("div.row", {}, more, fewer),
    outlook,
    commandButton({ class: "primary confirm", type: "submit" }, () => {}, t("improvise.propose")),
  );
  const inputs = () =>
    /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select, textarea")]);
  fill(
    effects,
    rows.map((row) => row.element),
  );
  for (const [index, input] of inputs().entries()) {
    const usual = input.value;
    input.value = kept?.values[index] ?? usual;
    // A target may have left the table since.
    input.value ||= usual;
  }
  for (const row of rows) row.arrange();
  resize(() => {})();
  const box = dialog(t("order.improvise"), form);
  description.focus();

  /** @param {boolean} interrupted */
  function keep(interrupted) {
    turn.draft.improvising = interrupted;
    if (!proposed) unproposed.set(game, { values: inputs().map(({ value }) => value), effects: rows.length });
  }
  box.addEventListener("close", () => turn.signal.aborted || keep(false));
  turn.signal.addEventListener("abort", () => {
    if (box.open) keep(true);
    box.close();
  });
}
