// What a host chooses for a new game or a copy, beyond a list of values.

import { fill, h } from "../page/dom.js";
import { field, select } from "../page/fields.js";
import { t } from "../words/words.js";

/**
 * A name for each seat but the host's own. One that is left empty stays open.
 * @param {string[]} names In seat order.
 * @param {(names: string[]) => void} onChange
 */
export function reservations(names, onChange) {
  const element = h("div.fields");
  const typed = [...names];
  /** @param {number} seat */
  function nameField(seat) {
    const input = h("input", {
      maxlength: 60,
      autocomplete: "off",
      placeholder: t("reserve.anyone"),
      value: typed[seat] ?? "",
      input() {
        typed[seat] = input.value;
        onChange(typed);
      },
    });
    return field(t("reserve.seat", { seat: seat + 1 }), input);
  }
  /** @param {number} seats */
  const guests = (seats) => Array.from({ length: seats - 1 }, (_, index) => index + 1);
  return {
    element,
    /** @param {number} seats */
    draw: (seats) => fill(element, guests(seats).map(nameField)),
    /** @param {number} seats */
    reserved(seats) {
      const wanted = guests(seats).map((seat) => typed[seat]?.trim());
      return wanted.some(Boolean) ? [null, ...wanted.map((name) => (name ? { name } : null))] : [];
    },
  };
}

/** A copy is for trying things out, so its undo is free unless its maker says otherwise. */
export function forkChoices() {
  const name = h("input", { maxlength: 60, autocomplete: "off" });
  const undo = select(
    /** @type {const} */ (["free", "consent", "off"]).map((policy) => [policy, t(`undo.${policy}`)]),
  );
  const visibility = select(
    /** @type {const} */ (["unlisted", "public", "private"]).map((who) => [who, t(`fork.seen.${who}`)]),
  );
  return {
    element: h(
      "details",
      {},
      h("summary", {}, t("fork.options")),
      h(
        "div.stack",
        {},
        field(t("fork.name"), name),
        field(t("undo.policy"), undo),
        field(t("fork.seen"), visibility),
      ),
    ),
    fields: () =>
      /** @type {Wire.NewFork} */ ({
        name: name.value.trim() || null,
        undo: undo.value,
        visibility: visibility.value,
      }),
  };
}
