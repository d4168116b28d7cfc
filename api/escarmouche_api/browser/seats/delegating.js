// Play by post: the kinds of decision that a bot takes for a seat.

import { attempt, dialog, notify } from "../page/dialogs.js";
import { h, refresh } from "../page/dom.js";
import { checkbox } from "../page/fields.js";
import { commandButton, renew } from "../page/presses.js";
import { t } from "../words/words.js";

/** @typedef {Wire.Decision["kind"]} Kind */

/** @type {Kind[]} */
const INTERRUPTIONS = ["react", "flee", "move_sentinel"];
/** @type {Kind[]} */
const SETTING_UP = ["briefing", "objective", "sentinel", "deployment"];
/** @type {Kind[]} */
const PLAYING = ["activate", "order", "vote"];

/**
 * @param {readonly Kind[]} kinds
 * @param {Wire.Decision} decision Consent to an undo or a correction is always a person's to give.
 */
const covers = (kinds, decision) =>
  kinds.includes(decision.kind) && (decision.kind !== "vote" || !!decision.improvisation);

/**
 * @param {Wire.View} view
 * @param {number | null} seat
 */
const playerAt = (view, seat) => view.players.find((player) => player.seat === seat);

/**
 * Whether a bot is about to take this decision, so that its player is not to be asked.
 * @param {Wire.View} view
 * @param {Wire.Decision} decision
 */
export const delegated = (view, decision) => covers(playerAt(view, decision.seat)?.delegate ?? [], decision);

/**
 * The decision that waits for the viewer in person. A vote comes before the decision that it interrupts.
 * @param {Wire.View} view
 */
export const awaitedIn = (view) =>
  view.pending.findLast((asked) => asked.seat === view.seat && !view.paused && !delegated(view, asked));

/**
 * A standing order replaces the last one whole, so the part that does not change is sent again.
 * @param {import("../game/game.js").Game} game
 * @param {number} seat
 * @param {{ decline_reactions?: boolean, delegate?: Kind[] }} change
 */
export function amendStandingOrder(game, seat, change) {
  const { decline_reactions = false, delegate = [] } = playerAt(game.latest.view, seat) ?? {};
  return game.send(
    { type: "set_standing_order", decline_reactions, delegate, ...change },
    undefined,
    game.routesOf(seat),
  );
}

/**
 * @param {import("../game/game.js").Game} game
 * @param {number} seat
 * @param {() => void} done
 */
export function openDelegation(game, seat, done) {
  const { view } = game.latest;
  const player = playerAt(view, seat);
  const chosen = new Set(player?.delegate);
  const consequences = h("div.stack", { role: "status" });
  const resumesReactions = () => !!player?.decline_reactions && chosen.has("react");
  const closed = new AbortController();

  const save = commandButton(
    { class: "primary" },
    attempt(async () => {
      const reactions = resumesReactions() ? { decline_reactions: false } : {};
      await amendStandingOrder(game, seat, { delegate: [...chosen], ...reactions });
      done();
      notify(t("post.saved"));
    }),
    t("post.save"),
  );

  function warn() {
    const waiting = awaitedIn(game.latest.view);
    const before = consequences.textContent;
    refresh(
      consequences,
      waiting && covers([...chosen], waiting) && h("p.note", {}, t("post.now")),
      resumesReactions() && h("p.note", {}, t("post.declining")),
    );
    if (consequences.textContent !== before) renew(save);
  }

  /**
   * @param {string} legend
   * @param {Kind[]} kinds
   */
  const group = (legend, kinds) =>
    h(
      "fieldset.fields.kinds",
      {},
      h("legend", {}, legend),
      kinds.map((kind) =>
        checkbox(t(`post.${kind}`), chosen.has(kind), (checked) => {
          if (checked) chosen.add(kind);
          else chosen.delete(kind);
          warn();
        }),
      ),
    );
  // An undo can lead back to the set-up, so what was delegated there stays on show.
  const setup = SETTING_UP.filter((kind) => view.status === "setup" || chosen.has(kind));
  dialog(
    t("post"),
    h("p", {}, t("post.help")),
    group(t("post.usual"), INTERRUPTIONS),
    group(t("post.other"), [...setup, ...PLAYING]),
    consequences,
    save,
  ).addEventListener("close", () => closed.abort());
  game.on("change", warn, closed.signal);
  warn();
}
