// Telling a player who is looking elsewhere that it is their turn, if they have asked for that.
//
// Browsers show notifications only for a secure origin, and some not even then. A chime works anywhere.

import { h } from "../page/dom.js";
import { checkbox } from "../page/fields.js";
import { recall, remember } from "../page/memory.js";
import { t } from "../words/words.js";

const wanted = () => recall("alerts", false);
const possible = () => isSecureContext && "Notification" in window;
const allowed = () => possible() && Notification.permission === "granted";

function chime() {
  const audio = new AudioContext();
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 660 }), new GainNode(audio)];
  const now = audio.currentTime;
  tone.frequency.setValueAtTime(880, now + 0.16);
  volume.gain.setValueAtTime(0.2, now).exponentialRampToValueAtTime(0.001, now + 0.7);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.7);
  // One that the browser holds back must not sound later, when the player has come back.
  setTimeout(() => audio.close(), 1500);
}

/**
 * @param {import("../game/game.js").Game} game
 * @param {Wire.Decision} decision
 * @returns {Notification | undefined}
 */
function ring(game, decision) {
  if (allowed()) {
    const body = `${t(`ask.${decision.kind}`)} · ${game.title}`;
    try {
      const note = new Notification(t("turn.yours"), { body, tag: game.routes.id, icon: "/table/icon.svg" });
      note.addEventListener("click", () => window.focus());
      return note;
    } catch {
      // Chrome on Android leaves notifications to service workers.
    }
  }
  chime();
  return undefined;
}

/**
 * @param {import("../game/game.js").Game} game
 * @param {AbortSignal} signal
 */
export function alertOnTurn(game, signal) {
  let told = game.asked?.id;
  /** @type {Notification | undefined} */
  let note;
  const dismiss = () => note?.close();

  function check() {
    const { asked } = game;
    if (asked?.id === told) return;
    // One alert is enough for decisions that follow each other, as when they are answered on another device.
    const waited = told === undefined;
    told = asked?.id;
    if (!asked) dismiss();
    else if (waited && wanted() && !document.hasFocus()) note = ring(game, asked);
  }
  game.on("change", check, signal);
  addEventListener("focus", dismiss, { signal });
  signal.addEventListener("abort", dismiss);
}

/** The choice holds for every game in this browser. */
export function alertChoice() {
  const how = h("p.hint", { role: "status" });
  function explain() {
    const way = allowed() ? "notification" : possible() ? "refused" : isSecureContext ? "chime" : "insecure";
    how.textContent = wanted() ? t(`alerts.${way}`) : "";
  }

  /** @param {boolean} on */
  async function choose(on) {
    remember("alerts", on);
    if (on && possible()) await Notification.requestPermission();
    if (on && !allowed()) chime();
    explain();
  }
  explain();
  return h("div.alerts", {}, checkbox(t("alerts"), wanted(), choose), how);
}

/**
 * The choice, for a player who waits for another person and has not made it yet.
 * @param {Wire.View} view
 */
export function alertOffer({ seat, pending, players }) {
  const person = pending.some((decision) =>
    players.some((other) => other.seat === decision.seat && !other.bot),
  );
  return seat !== null && person && recall("alerts", null) === null && alertChoice();
}
