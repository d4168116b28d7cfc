// Who leads, what to play and where a game was lost: the parts that the game's screen places.

import { chronicle } from "../panels/chronicle.js";
import { scrubberGraph } from "./graph.js";
import { hintPanel } from "./hints.js";
import { mistakeNotes, momentCard } from "./moments.js";
import { Reviewing } from "./reviewing.js";
import { fetchMissingStandings, standingsPanel, winBar } from "./standings.js";

/**
 * @param {import("../game/game.js").Game} game
 * @param {import("../board/board.js").Board} board
 * @param {AbortSignal} signal
 * @param {(panel: "desk" | "score" | "hints") => void} open Brings a panel forward on a narrow screen.
 */
export function analysis(game, board, signal, open) {
  const reviewing = Reviewing.of(game);
  reviewing.attend(signal);
  fetchMissingStandings(game, signal);
  const standings = standingsPanel(game, signal);
  const lead = winBar(game, () => {
    open("score");
    standings.element.scrollIntoView({ block: "nearest" });
    standings.element.focus({ preventScroll: true });
  });
  const graph = scrubberGraph(game, reviewing);
  const card = momentCard(game, board, reviewing);
  const log = chronicle(game, mistakeNotes(reviewing));
  for (const { draw } of [graph, card, log]) reviewing.on(draw, signal);
  reviewing.onShow = () => open("desk");
  return { lead, standings, graph, card, log, hints: hintPanel(game, board, signal, open) };
}
