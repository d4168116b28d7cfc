import { t } from "../words/words.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A number to type or, with `stride`, to step. What is out of bounds stays on show as invalid, and changes nothing.
 * @param {string} label
 * @param {{ key: string, min: number, max: number, whole?: boolean, stride?: number }} bounds
 * @param {(value: number) => void} onChange
 */
export function numberField(label, { key, min, max, whole, stride }, onChange) {
  let value = 0;
  let typing = false;
  const input = h("input", {
    type: "number",
    required: true,
    min,
    max,
    step: whole ? 1 : "any",
    "data-key": key,
    "aria-label": label,
    title: t("number.range", { min, max }),
    focus: () => input.select(),
    input() {
      if (!input.validity.valid) return;
      typing = true;
      onChange(input.valueAsNumber);
      typing = false;
    },
  });
  /** @param {"minus" | "plus"} way */
  const stepper = (way) => {
    const next = () => Math.max(min, Math.min(max, value + (way === "plus" ? 1 : -1) * (stride ?? 0)));
    const name = t(`number.${way}`, { label });
    const click = () => {
      set(next());
      onChange(value);
    };
    return !!stride && h("button", { "data-key": `${key} ${way}`, "aria-label": name, click }, icon(way));
  };

  /** @param {number} next */
  function set(next) {
    value = Math.round(next * 100) / 100;
    if (!typing) input.value = String(value);
  }

  const row = h("div", {}, stepper("minus"), input, stepper("plus"));
  const element = h(
    "div.field.number",
    { class: stride ? "stepped" : null },
    h("span", { "aria-hidden": true }, label),
    row,
  );
  return { element, set };
}
