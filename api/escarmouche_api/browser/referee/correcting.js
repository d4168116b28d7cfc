// The controls of a correction: drag a figure to where it really stands, or set its numbers, and say why.

import { circled, tag, trail } from "../board/marks.js";
import { apart } from "../board/shapes.js";
import { combatant } from "../board/tokens.js";
import { refusalOf } from "../explain/links.js";
import { figureOf } from "../game/figures.js";
import { complain } from "../page/dialogs.js";
import { fill, h } from "../page/dom.js";
import { field, select } from "../page/fields.js";
import { icon } from "../page/icons.js";
import { numberField } from "../page/numbers.js";
import { byTouch, commandButton, renew } from "../page/presses.js";
import { number, t } from "../words/words.js";
import { scoreOf } from "./amendment.js";

/** @typedef {import("../game/game.js").Game} Game */

/** Pixels by which a finger may miss the figure that it means to drag. */
const MISS = 9;
const REASONS = /** @type {const} */ (["tape", "slip", "agreed"]);

/** @param {Wire.View} view */
export const mayCorrect = ({ seat, sides, status, sandbox, settings, imported }) =>
  seat !== null &&
  !imported &&
  status === "playing" &&
  !sides[seat]?.resigned &&
  (sandbox || settings.chance === "table");

/** @param {Game} game */
export function correctButton(game) {
  const { view } = game;
  if (game.lesson || !mayCorrect(view) || view.pending.some(({ kind }) => kind === "vote")) return null;
  const attributes = { "data-key": "correct", title: t("correct.title"), click: () => game.amendment.open() };
  return h("button.quiet", attributes, icon("ruler"), h("span", {}, t("correct")));
}

/**
 * Where a correction would put its figure.
 * @param {Wire.View} view
 * @param {{ figure?: string | null, at?: Wire.Point | null }} correction
 */
export function correctionMarks(view, { figure: id, at }) {
  const figure = figureOf(view, id ?? "");
  if (!figure || !at) return figure ? [circled(figure, "chosen")] : [];
  const there = { at, base: figure.base };
  return [
    trail([figure.at, at], "route"),
    circled(figure, "choice"),
    circled(there, "ghost"),
    circled(there, "chosen"),
    tag({ x: at.x, y: at.y + figure.base / 2 + 3 }, `${number(apart(figure.at, at))} cm`),
  ];
}

/**
 * All that can be corrected, under headings.
 * @param {Game} game
 * @returns {[heading: string, subjects: (Wire.Figure & { health?: number })[]][]}
 */
function groups(game) {
  const { sides, fighters, hostiles, sentinels, objectives } = game.view;
  const band = (/** @type {number} */ seat) =>
    Object.values(fighters).filter((fighter) => fighter.seat === seat);
  const loose = Object.values(objectives).filter(({ carrier }) => !carrier);
  return [
    ...sides.map(
      ({ seat, resigned }) =>
        /** @type {[string, Wire.Fighter[]]} */ ([game.player(seat), resigned ? [] : band(seat)]),
    ),
    [t("correct.others"), [...Object.values(hostiles), ...Object.values(sentinels), ...loose]],
  ];
}

/**
 * @param {Game} game
 * @param {(subject: string) => void} choose
 */
function subjectList(game, choose) {
  const list = select([["", t("correct.choose")]], "", choose);
  /**
   * @param {string} label
   * @param {HTMLElement[]} options
   */
  const group = (label, options) => options.length && list.append(h("optgroup", { label }, options));
  const name = (/** @type {{ id: string, health?: number }} */ { id, health }) =>
    health === 0 ? t("correct.slain", { name: game.name(id) }) : game.name(id);
  group(
    t("score"),
    game.view.sides.map(({ seat }) =>
      h("option", { value: scoreOf(seat) }, t("correct.score", { name: game.player(seat) })),
    ),
  );
  for (const [heading, figures] of groups(game))
    group(
      heading,
      figures.map((figure) => h("option", { value: figure.id }, name(figure))),
    );
  list.ariaLabel = t("correct.subject");
  list.dataset.key = "subject";
  return list;
}

/**
 * The fields of the chosen figure or score. Each `show`s its value, and whether that differs from the game's.
 * @param {Game} game
 * @param {(change: import("./amendment.js").Changes) => void} change
 * @returns {{ element: HTMLElement, show: () => void }[]}
 */
function fieldsOf(game, change) {
  const { amendment, view } = game;
  const { figure, side } = amendment;
  const slain = () => (amendment.changes.health ?? figure?.health) === 0;
  /**
   * @param {keyof import("./amendment.js").Changes} name
   * @param {HTMLElement} element
   * @param {() => void} update
   */
  const entry = (name, element, update) => ({
    element,
    show() {
      update();
      element.classList.toggle("changed", name in amendment.differences);
      element.hidden = name === "slain_by" ? !slain() : slain() && name !== "health";
    },
  });
  /**
   * @param {"health" | "gauge" | "score"} name
   * @param {number} now
   * @param {number} min
   * @param {number} max
   */
  function counter(name, now, min, max) {
    const bounds = { key: name, min, max, whole: true, stride: 1 };
    const { element, set } = numberField(t(`correct.field.${name}`), bounds, (value) =>
      change({ [name]: value }),
    );
    return entry(name, element, () => set(amendment.changes[name] ?? now));
  }
  if (!figure) return side ? [counter("score", side.score, -100_000, 100_000)] : [];

  const at = () => amendment.changes.at ?? { x: figure.at.x, y: figure.at.y };
  const fields = /** @type {const} */ (["x", "y"]).map((axis) => {
    const bounds = { key: axis, min: 0, max: axis === "x" ? view.table.width : view.table.depth };
    const { element, set } = numberField(`${axis} (cm)`, bounds, (cm) =>
      change({ at: { ...at(), [axis]: cm } }),
    );
    return entry("at", element, () => set(at()[axis]));
  });
  if (figure.health === undefined) return fields;

  /** @param {"reaction" | "activated"} name */
  function marker(name) {
    const box = h("input", {
      type: "checkbox",
      "data-key": name,
      change: () => change({ [name]: box.checked }),
    });
    return entry(name, h("label.check", {}, box, t(`marker.${name}`)), () => {
      box.checked = amendment.changes[name] ?? !!figure?.[name];
    });
  }
  const rivals = view.sides.flatMap(({ seat }) =>
    seat === figure.seat ? [] : [/** @type {const} */ ([String(seat), game.player(seat)])],
  );
  const killer = select([["", t("correct.nobody")], ...rivals], "", (seat) =>
    change({ slain_by: seat ? Number(seat) : null }),
  );
  fields.push(
    counter("health", figure.health, 0, figure.max_health ?? 0),
    entry("slain_by", field(t("correct.field.slain_by"), killer), () => {
      const { slain_by = figure.slain_by } = amendment.changes;
      killer.value = String(slain_by ?? "");
    }),
  );
  if (figure.seat === undefined) return fields;
  if (figure.profile?.spells.length) fields.push(counter("gauge", figure.gauge ?? 0, 0, 30));
  fields.push(marker("reaction"));
  return view.activation?.fighter === figure.id ? fields : [...fields, marker("activated")];
}

/**
 * @param {Game} game
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal Aborts when the controls are taken away.
 */
export function correcting(game, board, signal) {
  const { amendment, view } = game;
  const list = subjectList(game, choose);
  const details = h("div.amendments");
  /** @type {ReturnType<typeof fieldsOf>} */
  let fields = [];
  const reason = h("input", {
    maxlength: 400,
    list: "reasons",
    enterkeyhint: "done",
    "data-key": "reason",
    "aria-label": t("correct.reason"),
    placeholder: t("correct.reason"),
    value: amendment.written.reason,
    input: () => amendment.write({ reason: reason.value }),
  });
  const objection = h("p.objection", { role: "alert" });
  const confirm = commandButton(
    { class: "primary confirm", "data-key": "confirm" },
    send,
    icon("check"),
    t("confirm"),
  );
  const element = h(
    "fieldset.asking.correcting",
    { "aria-label": t("correct.title"), input: offer },
    h("header", {}, h("h2", {}, t("correct.title")), list),
    h("div.stack.choices", {}, details),
    reason,
    h(
      "datalist",
      { id: "reasons" },
      REASONS.map((name) => h("option", { value: t(`reason.${name}`) })),
    ),
    objection,
    h(
      "div.commit",
      {},
      confirm,
      commandButton({}, () => amendment.discard(), t("correct.discard")),
    ),
  );

  function offer() {
    confirm.disabled = !amendment.command || !!details.querySelector(":not([hidden]) > div > :invalid");
    objection.textContent = "";
    renew(confirm);
  }

  function draw() {
    const { figure, differences } = amendment;
    const { at = figure?.at, ...numbers } = differences;
    const afterwards = figure?.profile && at && { ...figure, ...numbers, at: { z: 0, ...at } };
    board.mark([
      ...correctionMarks(view, { figure: figure?.id, at: differences.at }),
      !!afterwards &&
        !!afterwards.health &&
        Object.keys(differences).length > 0 &&
        combatant(/** @type {Wire.Fighter} */ (afterwards)),
    ]);
    for (const { show } of fields) show();
    offer();
  }

  /** @param {import("./amendment.js").Changes} changes */
  function change(changes) {
    if (signal.aborted || element.disabled) return;
    amendment.change(changes);
    draw();
  }

  /** @param {string} subject */
  function choose(subject) {
    if (element.disabled) return;
    amendment.write({ subject });
    list.value = subject;
    board.inspect(subject);
    fields = fieldsOf(game, change);
    fill(details, fields.length ? fields.map((entry) => entry.element) : h("p.hint", {}, t("correct.help")));
    draw();
  }

  async function send() {
    const { command } = amendment;
    if (!command || element.disabled) return;
    element.parentElement?.focus({ preventScroll: true });
    element.disabled = true;
    amendment.write({ sent: game.latest.seq });
    try {
      await game.send(command);
      amendment.write({ open: false });
      game.rejoin();
    } catch (error) {
      element.disabled = false;
      if (signal.aborted) complain(error);
      objection.replaceChildren(refusalOf(error));
    }
  }

  const standing = groups(game)
    .flatMap(([, figures]) => figures)
    .filter(({ health }) => health !== 0);
  /** @param {Wire.Point} from */
  function grab(from) {
    const { figure, differences } = amendment;
    const ghost = figure && differences.at ? [{ ...figure, at: differences.at }] : [];
    const gap = (/** @type {{ at: Wire.Point, base: number }} */ { at, base }) => apart(at, from) - base / 2;
    const [nearest] = [...ghost, ...standing].sort((a, b) => gap(a) - gap(b));
    if (!nearest || gap(nearest) > (byTouch() ? MISS / board.camera.scale : 0)) return undefined;
    if (nearest.id !== figure?.id) choose(nearest.id);
    return (/** @type {Wire.Point} */ at) => change({ at });
  }
  board.use({ grab, pick: (at) => grab(at) ?? (amendment.figure && change({ at })) }, amendment.figure?.at);
  choose(amendment.written.subject);
  return element;
}
