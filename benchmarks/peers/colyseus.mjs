// A minimal Colyseus room: 20 units, and one message that shifts a unit and wounds another.
import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const Unit = schema({ x: "number", y: "number", health: "number" });
const Table = schema({ units: [Unit] });

class Skirmish extends Room {
  onCreate() {
    // One patch per command, as the others send, in place of one every 50 ms.
    this.patchRate = null;
    this.state = new Table();
    for (let id = 0; id < 20; id++) this.state.units.push(new Unit({ x: id, y: 0, health: 6 }));
    this.onMessage("order", (_client, [unit, x, y]) => {
      Object.assign(this.state.units[unit], { x, y });
      const target = this.state.units[(unit + 10) % 20];
      target.health = (target.health % 6) + 1;
      this.broadcastPatch();
    });
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("skirmish", Skirmish);
await server.listen(Number(process.argv[2]), "127.0.0.1");
