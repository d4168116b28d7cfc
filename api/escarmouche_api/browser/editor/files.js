// A layout as a file. It is JSON with the fields that a new game takes, so a program can use it as it is.

import { h } from "../page/dom.js";
import { Refused } from "../service/http.js";
import { checkLayout } from "../service/routes.js";
import { t } from "../words/words.js";
import { blankLayout, fieldsOf, layoutName } from "./layouts.js";
import { placed } from "./pieces.js";

/** Several times what the largest layout takes. */
const LARGEST = 1_000_000;
const MISTAKES_TOLD = 4;

/** @param {import("./layouts.js").Layout} layout */
export function saveLayout(layout) {
  const { width, depth, terrain } = fieldsOf(layout);
  const pieces = terrain.map((piece) => `    ${JSON.stringify(piece, (_, value) => value ?? undefined)}`);
  const text = `{\n  "width": ${width},\n  "depth": ${depth},\n  "terrain": [\n${pieces.join(",\n")}\n  ]\n}\n`;
  const url = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href: url, download: `${layoutName(layout)}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/**
 * The service reads the file, as it would for a game. A table that only lacks pieces opens, to be finished.
 * @param {File} file
 * @param {Wire.NamedPack} pack
 * @returns {Promise<import("./layouts.js").Layout>}
 */
export async function loadLayout(file, { id, pack }) {
  /** @param {string[]} mistakes */
  function refusal(mistakes) {
    const rest =
      mistakes.length > MISTAKES_TOLD ? [t("file.more", { more: mistakes.length - MISTAKES_TOLD })] : [];
    return new Error(
      [t("file.refused", { file: file.name }), ...mistakes.slice(0, MISTAKES_TOLD), ...rest].join("\n"),
    );
  }
  if (file.size > LARGEST) throw refusal([t("file.large")]);
  const text = await file.text();
  if (!text.trim()) throw refusal([t("file.empty")]);
  const report = await checkLayout(text, id).catch((error) => {
    throw error instanceof Refused && error.status < 429 ? refusal([error.message]) : error;
  });
  const faults = report.problems.filter(({ piece }) => piece !== null);
  if (faults.length) throw refusal(faults.map(({ detail }) => detail));
  /** @type {{ width?: number, depth?: number, terrain: Wire.Piece[] }} */
  const { width, depth, terrain } = JSON.parse(text);
  const blank = blankLayout(pack);
  const name = file.name.replace(/\.\w+$/, "").slice(0, 60);
  return {
    ...blank,
    name,
    width: width ?? blank.width,
    depth: depth ?? blank.depth,
    pieces: terrain.map(placed),
  };
}
