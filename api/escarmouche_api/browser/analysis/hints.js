// The best plans for a decision, on request. Choosing one draws it; the player still gives each order.

import { fill, h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { recall, remember } from "../page/memory.js";
import { percent, t, unbroken } from "../words/words.js";
import { helpAllowed } from "./allowed.js";
import { planLayer } from "./plans.js";

/** @typedef {Pick<Wire.Schemas["Hint"], "commands" | "then" | "track" | "label"> & { win_chance?: number }} Advice */

const HINTED = ["activate", "order", "react", "flee", "move_sentinel"];
/** Milliseconds that a replay rests on a moment before its hints are asked for. */
const DWELL = 350;
const DEEDS = ["order_issued", "activation_ended", "reaction_taken", "reactions_declined"];

/**
 * Have a fork open with the plan that it was made to try.
 * @param {string} fork
 * @param {Wire.Misplay} mistake
 */
export function carryPlan(fork, { better: commands, then, track, sentence }) {
  remember(`plan.${fork}`, { commands, then, track, label: sentence }, "sessionStorage");
}

/**
 * @param {import("../game/game.js").Game} game
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal
 * @param {(panel: "desk" | "hints") => void} open
 */
export function hintPanel(game, board, signal, open) {
  const body = h("div.options", { role: "status" });
  const shut = h("button.tool", { "aria-label": t("hints.close"), click: close }, icon("close"));
  const element = h(
    "section.panel.hints",
    { "aria-label": t("hints"), tabindex: -1, hidden: true },
    h("header", {}, icon("compass"), h("h2", {}, t("hints")), shut),
    body,
    h("p.hint", {}, t("hints.help")),
    h("button.return", { click: () => open("desk") }, t("hints.return")),
  );
  const sketch = planLayer(game, board);
  const planKey = `plan.${game.routes.id}`;
  let carried = recall(planKey, /** @type {Advice | null} */ (null), "sessionStorage");
  /**
   * Hints that were asked for go on until the end of that activation, or for as long as the replay does.
   * @type {"activation" | "replay" | null}
   */
  let following = null;
  let subject = "";
  let asking = new AbortController();

  /** The viewer's own decision, or in a replay anyone's. */
  function decision() {
    const open = game.live ? game.asked : game.view.pending.find(({ kind }) => kind !== "vote");
    return open && HINTED.includes(open.kind) && helpAllowed(game) ? open : undefined;
  }

  function hide() {
    asking.abort();
    sketch();
    if (element.matches(".open")) open("desk");
    element.hidden = true;
  }

  function close() {
    following = null;
    dropCarried();
    hide();
    /** @type {HTMLElement | null} */ (document.querySelector("[data-key=hint]"))?.focus();
  }

  function dropCarried() {
    if (carried) remember(planKey, null, "sessionStorage");
    carried = null;
  }

  /** @param {readonly Advice[]} plans */
  function list(plans) {
    const buttons = plans.map((plan, place) => {
      const click = () => {
        board.camera.magnify(0);
        choose(place);
      };
      const chance =
        plan.win_chance !== undefined &&
        h("b", {}, percent(plan.win_chance), h("small", {}, t("hints.chance")));
      return h("button.choice", { click }, h("span", {}, unbroken(plan.label)), chance);
    });
    /** @param {number} chosen */
    function choose(chosen) {
      const plan = plans[chosen];
      for (const [place, button] of buttons.entries()) button.ariaPressed = String(place === chosen);
      sketch(plan && { commands: [...plan.commands, ...plan.then], track: plan.track });
    }
    element.hidden = false;
    fill(body, buttons.length ? buttons : h("p", {}, t("hints.none")));
    choose(0);
  }

  /** @param {number} [delay] */
  async function search(delay = 0) {
    asking.abort();
    asking = new AbortController();
    const current = AbortSignal.any([signal, asking.signal]);
    element.hidden = false;
    sketch();
    fill(body, h("p", { "aria-busy": true }, t("hints.searching")));
    await new Promise((wake) => setTimeout(wake, delay));
    if (current.aborted) return;
    if (!decision()) return list([]);
    try {
      const { hints } = await game.routes.hints(game.moment.seq, current);
      if (!current.aborted) list(hints);
    } catch (error) {
      if (current.aborted) return;
      const objection = h("p.objection", {}, /** @type {Error} */ (error).message);
      fill(body, objection, h("button", { click: () => search() }, t("retry")));
    }
  }

  function ask() {
    following = game.live ? "activation" : "replay";
    if (element.hidden || carried) search();
    dropCarried();
    board.camera.magnify(0);
    open("hints");
    element.focus({ preventScroll: true });
  }

  /** Whether the fork still stands where the plan begins, as it does again after an undo. @param {Advice} plan */
  function untried({ commands: [first] }) {
    const chosen = first?.type === "activate" && first.fighter;
    return !game.lastEvent((event) =>
      event.type === "fighter_activated" ? event.fighter !== chosen : DEEDS.includes(event.type),
    );
  }

  function draw() {
    const asked = decision();
    const now = `${game.live || game.index} ${asked?.id}`;
    if (now === subject) return;
    subject = now;
    if (following === "replay" && !game.live && helpAllowed(game)) return search(DWELL);
    hide();
    if (following === "replay" || (asked && asked.kind !== "order")) following = null;
    if (!asked || !game.live) return;
    if (carried && untried(carried)) list([carried]);
    else if (following) search();
  }

  /** For the foot of the desk. */
  function button() {
    const attributes = {
      class: game.live ? "quiet" : null,
      "data-key": "hint",
      title: t("hint"),
      click: ask,
    };
    return !!decision() && h("button", attributes, icon("compass"), h("span", {}, t("hint")));
  }
  return { element, draw, button };
}
