// Plays, exports and imports a game with the client that @hey-api/openapi-ts generates.

import { createGame, exportLog, getOptions, getView, importLog, sendCommand } from "./generated";
import type { Heartbeat, ServiceFrame, Snapshot } from "./generated";

async function play(baseUrl: string, request: string) {
  const anyone = { baseUrl, throwOnError: true } as const;
  const { data: created } = await createGame({ ...anyone, body: JSON.parse(request) });
  const game = { ...anyone, path: { id: created.id } };
  let { data: view } = await getView(game);
  for (let turn = 0; view.pending[0]; turn++) {
    const player = { ...game, auth: created.seat_tokens?.[view.pending[0].seat] };
    const { options } = (await getOptions({ ...player, query: { areas: false } })).data;
    await sendCommand({ ...player, body: { command: options[turn % options.length].command } });
    view = (await getView(game)).data;
  }

  const log = (await exportLog(game)).data;
  const { data: imported } = await importLog({ ...anyone, body: new Blob([log]) });
  const snapshot: Snapshot = { type: "snapshot", seq: view.seq, commit: "", view };
  const heartbeat: Heartbeat = { type: "heartbeat", seq: view.seq, commit: "" };
  [snapshot, heartbeat] satisfies ServiceFrame[];
  console.log(created.id, imported.id);
}

play(process.argv[2], process.argv[3]);
