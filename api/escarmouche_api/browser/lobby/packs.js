// Choosing the pack of a new game. Its bands and scenarios come with it, so the lobby is then drawn again.

import { complain, notify } from "../page/dialogs.js";
import { fill, h } from "../page/dom.js";
import { field, fileButton, select } from "../page/fields.js";
import { choosePack, uploadedPacks, uploadPack } from "../service/packs.js";
import { say, t } from "../words/words.js";

/**
 * @param {import("../service/packs.js").ChosenPack} chosen
 * @param {(pack: import("../service/packs.js").ChosenPack) => void} redraw
 */
export function packChoice({ id, pack, offered, lost }, redraw) {
  const entries = [...offered.packs, ...uploadedPacks(), { id, name: pack.name }];
  const names = new Map(entries.map((entry) => [entry.id, say(entry.name)]));
  const isShared = (/** @type {string} */ name) => [...names.values()].filter((n) => n === name).length > 1;
  const progress = h("p.hint", { role: "status" });
  const problems = h("div.objection", { role: "alert" }, lost && t("pack.gone"));
  let changes = 0;

  /** @param {string} wanted */
  async function take(wanted) {
    const found = await choosePack(wanted);
    if (!list.isConnected) return;
    redraw(found);
    if (!found.lost) notify(t("pack.chosen", { name: say(found.pack.name) }));
  }

  /** @param {File} file */
  async function upload(file) {
    progress.textContent = t("pack.checking", { file: file.name });
    fill(problems);
    try {
      await take((await uploadPack(file)).id);
    } catch (error) {
      const lines = [
        t("pack.refused", { file: file.name }),
        .../** @type {Error} */ (error).message.split("\n"),
      ];
      fill(
        problems,
        lines.map((line) => h("p", {}, line)),
      );
    }
    progress.textContent = "";
  }

  /** @param {() => Promise<void>} change */
  function begin(change) {
    changes++;
    return change().finally(() => changes--);
  }

  const list = select(
    [...names].map(([value, name]) => [value, isShared(name) ? `${name} (${value.slice(-6)})` : name]),
    id,
    (wanted) =>
      begin(() =>
        take(wanted).catch((error) => {
          list.value = id;
          complain(error);
        }),
      ),
  );
  list.dataset.key = "pack";
  const element = h(
    "div.packs",
    {},
    h(
      "div.link.layout-choice",
      {},
      field(t("pack"), list),
      fileButton(t("pack.upload"), ".toml,.json", (file) => begin(() => upload(file))),
    ),
    progress,
    problems,
  );

  /** No game may start with the old pack once another has been asked for. */
  function settled() {
    if (changes) throw new Error(t("pack.wait"));
    return id;
  }
  return { element, id: settled, unusual: !!lost || id !== offered.default };
}
