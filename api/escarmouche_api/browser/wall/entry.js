// Coming to a wall: by its link, or by a group's id and token.

import { attempt } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { field } from "../page/fields.js";
import { route } from "../page/links.js";
import { recall, remember } from "../page/memory.js";
import { knownGroups, openGroup } from "../service/groups.js";
import { t } from "../words/words.js";
import { wallScreen } from "./screen.js";

const wallHash = (/** @type {string} */ id) => `#/groups/${encodeURIComponent(id)}`;

/**
 * The screen for an address that begins with `#/groups`. Its token leaves the address, and waits in the tab until
 * the service has answered.
 * @returns {Promise<(signal: AbortSignal) => { element: HTMLElement, bar?: HTMLElement }>}
 */
export async function enterWall() {
  const [id, token] = [/^#\/groups\/([\w-]+)/.exec(location.hash)?.[1], route().query.get("watch")];
  if (!id) return () => ({ element: wallForm() });
  if (token) remember(`link.${id}`, token, "sessionStorage");
  history.replaceState(null, "", wallHash(id));
  const carried = recall(`link.${id}`, "", "sessionStorage");
  const known = knownGroups().some((group) => group.id === id);
  if (!carried && !known) return () => ({ element: wallForm(id) });
  const group = await openGroup(id, carried).catch((error) =>
    carried && known ? openGroup(id, null) : Promise.reject(error),
  );
  remember(`link.${id}`, null, "sessionStorage");
  return (signal) => wallScreen(group, signal);
}

function wallForm(given = "") {
  const plain = { required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const [id, token] = [
    h("input", { ...plain, value: given }),
    h("input", { ...plain, pattern: "\\s*\\w+\\s*" }),
  ];
  const submit = attempt(async () => {
    const group = await openGroup(id.value.trim(), token.value.trim());
    if (location.hash === wallHash(group.id)) dispatchEvent(new Event("hashchange"));
    else location.hash = wallHash(group.id);
  });
  const known = knownGroups().map((group) =>
    h("a.button", { href: wallHash(group.id) }, group.name ?? group.id),
  );
  return h(
    "form.panel.stack.alone",
    { submit },
    h("h1", {}, t("wall")),
    h("p.hint", {}, t("wall.help")),
    known,
    field(t("wall.id"), id),
    field(t("wall.token"), token),
    h("button.primary", { type: "submit" }, t("wall.open")),
  );
}
