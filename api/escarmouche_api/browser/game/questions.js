// A question about a game that goes on behind its dialog.

import { confirmFirst, notify } from "../page/dialogs.js";
import { t } from "../words/words.js";

/**
 * Ask before sending, as `confirmFirst` does, and take the question back if what it was asked about changes.
 * @param {import("./game.js").Game} game
 * @param {() => unknown} subject Reads what the answer depends on.
 * @param {Parameters<typeof confirmFirst>} question
 */
export function confirmWhile(game, subject, ...[title, consequence, send, options]) {
  const asked = subject();
  const closed = new AbortController();
  const lapse = () => notify(t("question.lapsed"), "problem");
  // Updates that come in a rush are told late, so the answer has a look of its own.
  const box = confirmFirst(
    title,
    consequence,
    (event) => (subject() === asked ? send(event) : lapse()),
    options,
  );
  box.addEventListener("close", () => closed.abort());

  function check() {
    if (subject() === asked || !box.open || !box.isConnected) return;
    box.close();
    lapse();
  }
  game.on("change", check, closed.signal);
}

/**
 * When a seat was last taken, or last played, whichever moment is on show.
 * @param {import("./game.js").Game} game
 * @param {"player_joined" | "decision_answered"} type
 * @param {number | null} seat
 */
export const lastSeq = (game, type, seat) =>
  game.moments.findLast(({ events }) => events.some((event) => event.type === type && event.seat === seat))
    ?.seq;
