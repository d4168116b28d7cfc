// One rule, or all of them, in a dialog. The words are the service's, with the numbers of the pack in use.

import { dialog } from "../page/dialogs.js";
import { fill, h } from "../page/dom.js";
import { listRules } from "../service/explanations.js";
import { language, t, unbroken } from "../words/words.js";

/** @typedef {Wire.Schemas["Rule"]} Rule */

/** @type {Map<string, readonly Rule[]>} */
const books = new Map();
/** The id of the pack of the game on show. @type {string | null} */
let packInUse = null;

addEventListener("click", ({ target }) => {
  const id = target instanceof Element && target.closest("[data-rule]")?.getAttribute("data-rule");
  if (id) explain(t("rule"), async () => passages(await rulebook(), id));
});

/**
 * @param {string} pack
 * @param {AbortSignal} signal Aborts when the game is left.
 */
export function quoteRulesOf(pack, signal) {
  packInUse = pack;
  signal.addEventListener("abort", () => {
    packInUse = null;
  });
}

export async function rulebook() {
  const key = `${language()} ${packInUse}`;
  const rules = books.get(key) ?? (await listRules(packInUse)).rules;
  books.set(key, rules);
  return rules;
}

/**
 * The dialog opens at once, so that a second tap cannot open another, and is filled when the service answers.
 * @param {string} title
 * @param {() => Promise<import("../page/dom.js").Child[]>} content
 */
export function explain(title, content) {
  const body = h("div.stack.explanation", { "aria-live": "polite" }, h("p.hint", {}, t("loading")));
  const load = () =>
    content().then(
      (children) => fill(body, children),
      (error) => fill(body, h("p.objection", {}, error.message), h("button", { click: load }, t("retry"))),
    );
  load();
  return dialog(title, body);
}

/** @param {Rule} rule */
const passage = ({ name, text }) =>
  h("section.passage", {}, h("h3", {}, unbroken(name)), h("p", {}, unbroken(text)));

/**
 * A rule, then the rule that it is a clause of.
 * @param {readonly Rule[]} rules
 * @param {string} id
 */
export function passages(rules, id) {
  const rule = rules.find((rule) => rule.id === id);
  const whole = rules.find(({ id }) => id === rule?.part_of);
  return [
    rule ? passage(rule) : h("p.hint", {}, t("rule.unknown", { id })),
    whole && passage(whole),
    rulebookButton(),
  ];
}

export const rulebookButton = () => h("button.all-rules", { click: openRulebook }, t("rules"));

/** @param {string} text */
const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();

function openRulebook() {
  explain(t("rules"), async () => {
    const rules = await rulebook();
    const found = h("div.rulebook", {
      tabindex: 0,
      role: "group",
      "aria-label": t("rules"),
      "aria-live": "off",
    });
    const tally = h("p.hint", { role: "status" });
    const field = h("input", { type: "search", input: search });

    function search() {
      const words = searchable(field.value).split(/\s+/);
      const has = (/** @type {string} */ text) => words.every((word) => searchable(text).includes(word));
      const wanted = field.value.trim()
        ? rules.filter(({ name, text }) => has(`${name} ${text}`))
        : rules.filter((rule) => !rule.part_of);
      fill(found, wanted.toSorted((a, b) => Number(has(b.name)) - Number(has(a.name))).map(passage));
      tally.textContent = wanted.length ? "" : t("rules.none");
    }
    search();
    return [h("label.field", {}, h("span", {}, t("rules.search")), field), tally, found];
  });
}
