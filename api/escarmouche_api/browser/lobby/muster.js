// A player's name and band: one of the pack's, or a file of their own. Both are remembered.

import { badge, emblemOf } from "../board/emblems.js";
import { fill, h } from "../page/dom.js";
import { field, fileButton } from "../page/fields.js";
import { recall, remember } from "../page/memory.js";
import { bandTemplate, checkBand } from "../service/routes.js";
import { count, say, t } from "../words/words.js";

/** @typedef {{ file: string, report: Wire.BandReport }} Upload */

/** @typedef {{ file: string, answer: Promise<Wire.BandReport | Error> }} Checking */

/** Each form's file on its way to the service. It outlives the form, which a change of language rebuilds. @type {Map<string, Checking>} */
const checking = new Map();

/** No id can look like this. */
const OWN = "*";

/**
 * @param {Wire.NamedPack} pack
 * @param {number} seat The one that the player is likely to get.
 * @param {boolean} [among] Whether each seat has a form on this device. The first is then the owner's.
 * @param {Wire.View["settings"]["reserved"][number]} [fixed] What the host has chosen for this seat is not asked.
 */
export function muster({ id, pack }, seat, among = false, fixed = null) {
  const whose = among && seat ? `${seat}` : "";
  const nameless = t("name.default", { seat: seat + 1 });
  let upload = recall(`band${whose}.${id}`, /** @type {Upload | null} */ (null));
  let chosen = recall(`band${whose}`, "");
  if (!(chosen === OWN ? upload : pack.bands[chosen]))
    chosen = Object.keys(pack.bands)[Number(whose)] ?? Object.keys(pack.bands)[0] ?? "";
  const name = h("input", {
    maxlength: 60,
    autocomplete: "nickname",
    placeholder: nameless,
    value: recall(`name${whose}`, ""),
    input: () => remember(`name${whose}`, name.value),
  });
  const bands = h("div.bands", { role: "radiogroup", "aria-label": t("band") });
  const progress = h("p.hint", { role: "status" });
  const problems = h("div.objection", { role: "alert" });

  /** @param {string} band */
  function choose(band) {
    chosen = band;
    remember(`band${whose}`, band);
  }

  /**
   * @param {string} band
   * @param {string} title
   * @param {string} note
   * @param {Wire.BandReport["band"]} roster
   */
  function option(band, title, note, { fighters }) {
    const emblems = fighters.map(({ profile }) => {
      const entry = typeof profile === "string" ? pack.profiles[profile]?.profile : profile;
      return entry && badge(0, emblemOf(entry));
    });
    return h(
      "label.band",
      {},
      h("input.unseen", {
        type: "radio",
        name: `band${whose}`,
        checked: band === chosen,
        change: () => choose(band),
      }),
      h("strong", {}, title),
      h("span.troop", { role: "img", "aria-label": count("fighters", fighters.length) }, emblems),
      h("small", {}, note),
    );
  }

  function draw() {
    const ready = Object.entries(pack.bands).map(([band, entry]) => {
      const text = entry.text ?? pack.factions[entry.faction ?? ""]?.text;
      return option(band, say(entry.name), text ? say(text) : "", entry.band);
    });
    const worth =
      upload &&
      `${count("fighters", upload.report.band.fighters.length)} · ${count("points", upload.report.cost)}`;
    fill(bands, ready, upload && option(OWN, upload.file, worth ?? "", upload.report.band));
  }

  /** @param {Checking} check */
  async function adopt({ file, answer }) {
    progress.textContent = t("band.checking", { file });
    const report = await answer;
    progress.textContent = "";
    const details =
      report instanceof Error ? [report.message] : report.problems.map((problem) => problem.detail);
    fill(
      problems,
      details.map((detail) => h("p", {}, `${file} — ${detail}`)),
    );
    if (report instanceof Error || details.length) return `${file} — ${details[0]}`;
    upload = { file, report };
    remember(`band${whose}.${id}`, upload);
    choose(OWN);
    draw();
    return null;
  }

  /** @param {File} file */
  async function take(file) {
    const check = {
      file: file.name,
      answer: checkBand(file, id).catch((/** @type {Error} */ error) => error),
    };
    checking.set(whose, check);
    refusal = adopt(check);
    await refusal;
    if (checking.get(whose) === check) checking.delete(whose);
  }

  const underWay = checking.get(whose);
  /** Why the latest file will not do, once that is known. */
  let refusal = underWay && adopt(underWay);
  draw();
  const element = h(
    "div.muster.stack",
    {},
    h(
      "div.row",
      {},
      !fixed?.name && field(t("name"), name),
      !fixed?.band && [
        fileButton(t("band.upload"), ".csv,.tsv,.txt,.json,.xlsx,.ods", take),
        h("a", { href: bandTemplate(id), download: "band.csv" }, t("band.template")),
      ],
    ),
    progress,
    problems,
    fixed?.band ? h("p.hint", {}, t("reserve.band")) : bands,
  );
  /** @returns {Promise<Wire.NewPlayer>} Waits for a file that is being checked, and fails with it. */
  async function player() {
    const refused = checking.has(whose) && (await refusal);
    if (refused) throw new Error(refused);
    return { name: name.value.trim() || nameless, band: chosen === OWN ? upload?.report.band : chosen };
  }
  return { element, player };
}
