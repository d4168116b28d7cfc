import { t } from "../words/words.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * Open a modal dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {(import("./dom.js").Child | import("./dom.js").Child[])[]} content
 */
export function dialog(title, ...content) {
  const box = h("dialog.panel", { "aria-label": title, close: () => box.remove() });
  const close = h("button.tool", { "aria-label": t("close"), click: () => box.close() }, icon("close"));
  box.append(h("header", {}, h("h2", {}, title), close), h("div.stack", {}, ...content));
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * Say something in passing. A problem stays until it is dismissed or something else is said.
 * @param {string} words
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
  notify(error instanceof Error ? error.message : String(error), "problem");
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

/**
 * Copy a link, or show it where the clipboard is out of reach, as it is on plain HTTP.
 * @param {string} link
 */
export async function share(link) {
  try {
    await navigator.clipboard.writeText(link);
    notify(t("link.copied"));
  } catch {
    const field = h("input", { readonly: true, value: link, "aria-label": t("link.copy") });
    dialog(t("link.copy"), field);
    field.select();
  }
}
