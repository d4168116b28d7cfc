// One device that plays several seats.
//
// It follows the game as a spectator, so that no screen can show a secret by mistake. A seat's token is used only
// to ask for its options, to send its commands, and behind the curtain.

import { recall, remember } from "../page/memory.js";
import { GameRoutes } from "../service/routes.js";

/** @param {string} id */
export const rollsByHand = (id) => recall(`by_hand.${id}`, true);

/**
 * Players with no dice or cards leave them all to the service. Theirs is still a real table, which they can correct.
 * @param {string} id
 * @param {boolean} byHand
 */
export const rollByHand = (id, byHand) => remember(`by_hand.${id}`, byHand);

class SeatRoutes extends GameRoutes {
  /**
   * @override
   * @type {GameRoutes["play"]}
   */
  play(command, guard) {
    return super.play(command, rollsByHand(this.id) ? guard : { ...guard, roll_rest: true });
  }
}

export class SharedSeats {
  /** The briefing decision whose curtain has been lifted. A reload drops it again. */
  lifted = 0;

  /**
   * @param {string} id
   * @param {import("../seats/entry.js").HeldSeat[]} held
   */
  constructor(id, held) {
    this.routes = new Map(held.map(({ token, view }) => [view.seat ?? 0, new SeatRoutes(id, token)]));
  }

  get seats() {
    return [...this.routes.keys()];
  }

  /**
   * A spectator's view, with the seat of whoever should hold the device. Between decisions it stays where it was.
   * @param {Wire.View} view
   * @returns {Wire.View}
   */
  handed(view) {
    const own = view.pending.filter(({ seat }) => this.routes.has(seat));
    const next = own.findLast(({ kind }) => kind === "vote") ?? own[0];
    return { ...view, seat: next?.seat ?? view.seat ?? this.seats[0] ?? null };
  }

  /**
   * The latest move or correction made on this device, whose player is the one to take it back.
   * @param {import("../game/game.js").Game} game
   */
  lastMove(game) {
    for (const { events } of game.lineage()) {
      const consent = events.some((event) => event.type === "vote_cast" && event.on !== "improvisation");
      const move =
        events.find((event) => event.type === "corrected") ??
        (consent ? undefined : events.find((event) => event.type === "decision_answered"));
      if (move && this.routes.has(move.seat)) return move;
    }
    return undefined;
  }
}
