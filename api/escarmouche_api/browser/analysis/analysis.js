// Who leads, what to play and where a game was lost: the parts that the game's screen places.

import { scrubberGraph } from "./graph.js";
import { hintPanel } from "./hints.js";
import { momentCard } from "./moments.js";
import { Reviewing } from "./reviewing.js";
import { standingsPanel, winBar } from "./standings.js";

/**
 * @param {import("../game/game.js").Game} game
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal
 * @param {(panel: "desk" | "score" | "hints") => void} open Brings a panel forward on a narrow screen.
 */
export function analysis(game, board, signal, open) {
  const reviewing = Reviewing.of(game);
  reviewing.attend(signal);
  const standings = standingsPanel(game, signal);
  const lead = winBar(game, () => {
    open("score");
    standings.element.scrollIntoView({ block: "nearest" });
    standings.element.focus({ preventScroll: true });
  });
  const graph = scrubberGraph(game, reviewing);
  const card = momentCard(game, board, reviewing);
  reviewing.on(graph.draw, signal);
  reviewing.on(card.draw, signal);
  reviewing.onShow = () => open("desk");
  return { lead, standings, graph, card, hints: hintPanel(game, board, signal, open) };
}
