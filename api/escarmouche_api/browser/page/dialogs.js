import { refusalOf } from "../explain/links.js";
import { t } from "../words/words.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { byTouch, commandButton, renew } from "./presses.js";

/**
 * Open a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {(import("./dom.js").Child | import("./dom.js").Child[])[]} content
 */
export function dialog(title, ...content) {
  const box = h("dialog.panel", { "aria-label": title });
  box.addEventListener("close", () => {
    box.remove();
    renew(document.body);
  });
  const close = h("button.tool", { "aria-label": t("close"), click: () => box.close() }, icon("close"));
  box.append(h("header", {}, h("h2", {}, title), close), h("div.stack", {}, ...content));
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Say what a command would do, and send it only on a second, deliberate press.
 * @param {string} title
 * @param {string} consequence
 * @param {(event: Event) => unknown} send
 * @param {object} [options]
 * @param {string} [options.loss] The button's label, if the command gives something up.
 * @param {AbortSignal} [options.signal] Aborts when the question no longer stands.
 */
export function confirmFirst(title, consequence, send, { loss, signal } = {}) {
  const confirm = commandButton(
    { class: `confirm ${loss ? "danger" : "primary"}` },
    go,
    loss ?? t("confirm"),
  );
  const back = h("button", { click: () => box.close() }, t("back"));
  const box = dialog(title, h("p", {}, consequence), h("div.commit", {}, confirm, back));
  signal?.addEventListener("abort", () => box.close());

  /** @param {Event} event */
  function go(event) {
    box.close();
    send(event);
  }
  return box;
}

/**
 * A listener for a command button that has no Confirm beside it.
 * @param {string} title
 * @param {string} consequence
 * @param {(event: Event) => unknown} send
 */
export const confirmOnTouch = (title, consequence, send) => (/** @type {Event} */ event) =>
  byTouch() ? confirmFirst(title, consequence, send) : send(event);

/**
 * Say something in passing. A problem stays until it is dismissed or something else is said.
 * @param {string | Node} words
 * @param {"news" | "problem"} [tone]
 */
export function notify(words, tone = "news") {
  const dismiss = h("button.tool", { "aria-label": t("close"), click: () => note.remove() }, icon("close"));
  const note = h(
    "div.toast",
    { class: tone, role: tone === "news" ? "status" : "alert" },
    h("span", {}, words),
    dismiss,
  );
  document.querySelector(".toast")?.remove();
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  if (tone === "news") setTimeout(() => note.remove(), 4000);
}

/** @param {unknown} error */
export function complain(error) {
  notify(refusalOf(error), "problem");
}

/**
 * A listener that runs once at a time, shows that it is busy, and reports what goes wrong.
 * @param {() => Promise<unknown>} work
 */
export function attempt(work) {
  let busy = false;
  return async (/** @type {Event} */ event) => {
    if (event.type === "submit") event.preventDefault();
    if (busy) return;
    const control = /** @type {Element} */ (event.currentTarget);
    busy = true;
    control.setAttribute("aria-busy", "true");
    await work().catch(complain);
    control.removeAttribute("aria-busy");
    busy = false;
  };
}
