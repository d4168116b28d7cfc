// Plays both seats of a game with no rule logic, by picking among the options, and narrates it from the feed.
//
//     npm ci && npm run play -- http://127.0.0.1:8000

import { randomUUID } from "node:crypto";
import { answer, connect, follow, type Schemas } from "./client.js";

const url = process.argv[2] ?? "http://127.0.0.1:8000";
const once = () => ({ "Idempotency-Key": randomUUID() });

function worth({ command, odds }: Schemas["Option"]): number {
  const taste = command.type === "improvise" ? -1 : command.type === "interact" ? 5 : 0;
  return taste + (odds?.expected_wounds ?? 0) + Math.random();
}

const game = await answer(connect(url).POST("/v1/games", { params: { header: once() }, body: {} }));
const path = { id: game.id };
console.log(`Watch at ${url}/#/games/${game.id}`);

const seats = [];
for (const name of ["North", "South"]) {
  const request = { params: { path, header: once() }, body: { name, invite: game.invite } };
  const { token } = await answer(connect(url).POST("/v1/games/{id}/players", request));
  seats.push(connect(url, token ?? undefined));
}

const ending = follow(url, game.id, ({ narration }) => console.log(narration?.join("\n")));

for (;;) {
  const [decision] = (await answer(connect(url).GET("/v1/games/{id}", { params: { path } }))).pending ?? [];
  const seat = decision && seats[decision.seat];
  if (!seat) break;
  const query = { decision: decision.id, areas: false };
  const { options = [] } = await answer(seat.GET("/v1/games/{id}/options", { params: { path, query } }));
  const [best] = options.map((option) => ({ option, worth: worth(option) })).sort((a, b) => b.worth - a.worth);
  if (!best) throw new Error(`No option answers decision ${decision.id}.`);
  const body = { command: best.option.command, decision: decision.id, idempotency_key: randomUUID() };
  await answer(seat.POST("/v1/games/{id}/commands", { params: { path }, body }));
}

const view = await ending;
console.log(`Finished at event ${view.seq}: ${view.result?.scores.join(" to ")}`);
