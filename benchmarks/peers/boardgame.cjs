// A minimal boardgame.io game: 20 units, and one move that shifts a unit and wounds another.
const { Server } = require("boardgame.io/server");

const skirmish = {
  name: "skirmish",
  disableUndo: true,
  setup: () => ({ units: Array.from({ length: 20 }, (_, id) => ({ id, x: id, y: 0, health: 6 })) }),
  turn: { minMoves: 3, maxMoves: 3 },
  moves: {
    order: ({ G }, unit, x, y) => {
      Object.assign(G.units[unit], { x, y });
      const target = G.units[(unit + 10) % 20];
      target.health = (target.health % 6) + 1;
    },
  },
};

// The port goes to `listen` as it is, so an address can go with it: by default it would listen everywhere.
Server({ games: [skirmish], origins: false }).run({ port: { host: "127.0.0.1", port: Number(process.argv[2]) } });
