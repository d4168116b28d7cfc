import { badge, EMBLEMS } from "../board/emblems.js";
import { terrain } from "../board/terrain.js";
import { objective, sentinel } from "../board/tokens.js";
import { rulebookButton } from "../explain/rules.js";
import { dialog } from "../page/dialogs.js";
import { h, s } from "../page/dom.js";
import { t } from "../words/words.js";

const at = { x: 0, y: 0, z: 0 };
const round = { name: null, polygon: null, circle: { x: 0, y: 0, radius: 4.4 } };
const square = { name: null, circle: null, polygon: [-4, 4].flatMap((x) => [x, -x].map((y) => ({ x, y }))) };

/**
 * @param {SVGElement} art
 * @param {number} across In centimetres.
 */
const sample = (art, across) =>
  s("svg.sample", { viewBox: `${-across / 2} ${-across / 2} ${across} ${across}`, "aria-hidden": true }, art);

/** @param {Wire.Piece} piece */
const scenery = (piece) => sample(terrain([piece]), 10.5);

/** The key to the table's signs, and to the keyboard. */
export function openHelp() {
  const marker = { id: "sample", at, base: 3, height: 0, holder: null, carrier: null };
  /** @type {[SVGElement, string][]} */
  const signs = [
    [badge(0, EMBLEMS.sword), t("help.melee")],
    [badge(1, EMBLEMS.bow), t("help.ranged")],
    [badge(2, EMBLEMS.star), t("help.sorcerer")],
    [badge(3, EMBLEMS.horse), t("kind.cavalry")],
    [badge(0, EMBLEMS.paw), t("kind.animal")],
    [badge(1, EMBLEMS.cog), t("kind.machine")],
    [badge(null, EMBLEMS.fangs), t("help.hostile")],
    [sample(sentinel(marker), 4.4), t("help.sentinel")],
    [sample(objective(marker), 4.6), t("objective")],
    [scenery({ id: "house", kind: "solid", height: 6, climbable: true, ...square }), t("help.solid")],
    [scenery({ id: "keep", kind: "solid", height: 12, climbable: false, ...square }), t("help.sheer")],
    [scenery({ id: "wood", kind: "area", height: 5, ground: "clear", ...round }), t("help.wood")],
    [
      scenery({ id: "bog", kind: "area", height: null, ground: "difficult", ...round }),
      t("ground.difficult"),
    ],
    [
      scenery({ id: "briar", kind: "area", height: null, ground: "dangerous", ...round }),
      t("ground.dangerous"),
    ],
    [scenery({ id: "lava", kind: "area", height: null, ground: "deadly", ...round }), t("ground.deadly")],
    [scenery({ id: "pit", kind: "pit", depth: 4, ground: "clear", ...round }), t("help.pit")],
  ];
  /** @type {[string, string][]} */
  const keys = [
    ["← →", t("help.step")],
    [t("key.space"), t("help.play")],
    [t("key.pages"), t("help.rounds")],
    [t("key.ends"), t("help.ends")],
    [t("key.cursor"), t("help.cursor")],
    ["N, P", t("help.figures")],
    [t("key.escape"), t("help.escape")],
  ];
  dialog(
    t("help"),
    h("p", {}, t("help.game")),
    rulebookButton(),
    h(
      "ul.legend",
      {},
      signs.map(([art, meaning]) => h("li", {}, art, meaning)),
    ),
    h("p", {}, t("help.markers")),
    h("p", {}, t("help.reach")),
    h(
      "dl.keys",
      {},
      keys.flatMap(([key, meaning]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, meaning)]),
    ),
  ).classList.add("wide");
}
