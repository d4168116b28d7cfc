import { complain } from "./dialogs.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label.field", {}, h("span", {}, label), control);
}

/**
 * @param {(readonly [string, string])[]} choices Each value, and its label.
 * @param {string} [chosen]
 * @param {(value: string) => void} [onChange]
 */
export function select(choices, chosen, onChange) {
  const list = h(
    "select",
    { change: () => onChange?.(list.value) },
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
  return list;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange If it fails, the box goes back to what still holds.
 */
export function checkbox(label, checked, onChange) {
  let saved = checked;
  const box = h("input", {
    type: "checkbox",
    checked,
    async change() {
      const wanted = box.checked;
      try {
        await onChange(wanted);
        saved = wanted;
      } catch (error) {
        box.checked = saved;
        complain(error);
      }
    },
  });
  return h("label.check", {}, box, label);
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => Promise<unknown>} take
 */
export function fileButton(label, accept, take) {
  const input = h("input.unseen", {
    type: "file",
    accept,
    async change() {
      const file = input.files?.[0];
      if (file) await take(file).catch(complain);
      input.value = "";
    },
  });
  return h("label.button", {}, icon("upload"), label, input);
}
