// The lessons: each is a sandbox game with fixed cards and dice, and the steps that play it out.

/**
 * One thing that the learner is asked to do or, for the `tutor`, that the other side does when told to go on.
 * @typedef {object} Step
 * @property {Wire.Command[]} commands The learner's step has one. It may differ in all but its order and target.
 * @property {boolean} [tutor]
 * @property {Wire.Point & { radius: number }} [ring] Where a move has to end.
 * @property {string} [term] The rule of a term that the pool has to hold.
 */

/**
 * The words of step N, from 1, are `lesson.ID.N`.
 * @typedef {object} Lesson
 * @property {"moving" | "shooting" | "charging" | "reacting" | "heights" | "magic"} id
 * @property {import("../page/icons.js").IconName} sign
 * @property {Wire.NewGame} game
 * @property {Step[]} steps
 */

/** @typedef {NonNullable<Wire.NewGame["position"]>} Position */

const SOLDIER = /** @type {const} */ ({ kind: "infantry", rank: 1, move: 20, endurance: 4, will: 5 });
const ARCHER = { ...SOLDIER, combat: 5, weapons: [{ id: "longbow", power: 4, range: 50, burst: 2 }] };

/** Their numbers are not the pack's, so that balancing it cannot put the dice out of step. */
const CAST = {
  maud: { seat: 0, profile: { ...ARCHER, name: "Maud" } },
  robin: { seat: 0, profile: { ...ARCHER, name: "Robin" } },
  odo: { seat: 0, profile: { ...SOLDIER, name: "Odo", combat: 5, weapons: [{ id: "sabre", power: 5 }] } },
  iris: { seat: 0, profile: { ...SOLDIER, name: "Iris", combat: 3, will: 7, spells: ["fire_bolt"] } },
  grisel: { seat: 1, profile: { ...ARCHER, name: "Grisel" } },
  brack: {
    seat: 1,
    profile: { ...SOLDIER, name: "Brack", combat: 4, weapons: [{ id: "cleaver", power: 4 }] },
  },
};

/**
 * @param {keyof typeof CAST} id
 * @param {number} x
 * @param {number} y
 * @param {{ health?: number, reaction?: boolean }} [state]
 */
const fighter = (id, x, y, state) => ({ id, ...CAST[id], at: { x, y }, ...state });

/**
 * @param {string} id
 * @param {[left: number, bottom: number, right: number, top: number]} sides
 * @param {number} height
 */
function solid(id, [left, bottom, right, top], height) {
  const polygon = [
    { x: left, y: bottom },
    { x: right, y: bottom },
    { x: right, y: top },
    { x: left, y: top },
  ];
  return { id, kind: /** @type {const} */ ("solid"), polygon, height };
}

/**
 * The table is wider than it is deep, which leaves a phone room for the lesson's text.
 * @param {Position} position
 * @param {string} cards A seat's number, or P for a patrol.
 * @param {string} dice The faces, with a space between two rolls.
 * @param {string} [scenario]
 * @returns {Wire.NewGame}
 */
const sandbox = (position, cards, dice, scenario) => ({
  pack: "starter",
  width: 54,
  depth: 36,
  undo: "off",
  hints: false,
  scenario,
  position,
  script: {
    cards: [...cards].map((card) => (card === "P" ? "patrol" : `seat:${card}`)),
    dice: [...dice.replaceAll(" ", "")].map(Number),
  },
});

/** @type {(command: Wire.Command, term?: string) => Step} */
const ask = (command, term) => ({ commands: [command], term });
/** @type {(x: number, y: number, allow?: Wire.Order<"move">["allow"]) => Step} */
const moveTo = (x, y, allow) => ({
  ...ask({ type: "move", to: { x, y }, allow }),
  ring: { x, y, radius: 2.8 },
});
/** @type {(...commands: Wire.Command[]) => Step} */
const tutor = (...commands) => ({ commands, tutor: true });
/** @type {(fighter: keyof typeof CAST) => Wire.Command} */
const activate = (fighter) => ({ type: "activate", fighter });
const END = /** @type {const} */ ({ type: "end_activation" });

/** @type {Lesson[]} */
export const LESSONS = [
  {
    id: "moving",
    sign: "move",
    game: sandbox(
      {
        fighters: [fighter("maud", 6, 8), fighter("grisel", 49, 10)],
        terrain: [
          { id: "bog", kind: "area", ground: "difficult", circle: { x: 8, y: 22, radius: 6 } },
          { id: "wood", kind: "area", height: 5, circle: { x: 21, y: 8, radius: 6 } },
          solid("house", [28, 15, 37, 26], 8),
        ],
      },
      "0101",
      "5213",
    ),
    steps: [
      ask(activate("maud")),
      moveTo(21, 8),
      ask(END),
      tutor(activate("grisel"), { type: "fire", target: "maud" }, END),
      ask(activate("maud")),
      moveTo(23, 22),
    ],
  },
  {
    id: "shooting",
    sign: "fire",
    game: sandbox(
      {
        fighters: [
          fighter("maud", 6, 9),
          fighter("robin", 6, 27),
          fighter("brack", 35, 8, { health: 4 }),
          fighter("grisel", 41, 26),
        ],
        terrain: [solid("wall", [36, 18, 38, 32], 2)],
      },
      "001",
      "6425143 46524135 14232",
    ),
    steps: [
      ask(activate("maud")),
      moveTo(19, 9),
      ask({ type: "fire", target: "brack" }),
      ask(activate("robin")),
      ask({ type: "suppress", target: "grisel" }),
    ],
  },
  {
    id: "charging",
    sign: "charge",
    game: sandbox(
      {
        fighters: [fighter("odo", 9, 17), fighter("brack", 27, 17), fighter("grisel", 49, 30)],
        terrain: [{ id: "wood", kind: "area", height: 5, circle: { x: 43, y: 9, radius: 6 } }],
      },
      "011",
      "524132 614322 4123 56241 451623",
    ),
    steps: [
      ask(activate("odo")),
      ask({ type: "charge", target: "brack" }),
      ask({ type: "strike", target: "brack" }),
      tutor(activate("brack"), { type: "move", to: { x: 39, y: 12 } }),
      ask({ type: "react", fighter: "odo", reaction: "parting_blow" }),
    ],
  },
  {
    id: "reacting",
    sign: "hold",
    game: sandbox(
      {
        fighters: [
          fighter("maud", 8, 27),
          fighter("odo", 9, 8, { reaction: true }),
          fighter("brack", 44, 17),
        ],
        terrain: [solid("house", [31, 14, 40, 27], 8)],
      },
      "010",
      "4261 541263",
    ),
    steps: [
      ask(activate("maud")),
      ask({ type: "hold" }),
      ask(END),
      tutor(activate("brack"), { type: "move", to: { x: 28, y: 9 } }),
      ask({ type: "react", fighter: "maud", reaction: "opportunity_fire" }),
      ask({ type: "react", fighter: "odo", reaction: "intercept" }),
    ],
  },
  {
    id: "heights",
    sign: "interact",
    game: sandbox(
      {
        fighters: [
          fighter("maud", 9, 9),
          fighter("odo", 31, 27),
          fighter("brack", 43, 19),
          fighter("grisel", 50, 4),
        ],
        terrain: [solid("barn", [12, 3, 24, 15], 4), solid("house", [26, 22, 36, 32], 6)],
        objectives: [{ id: "A", at: { x: 18, y: 9 } }],
      },
      "001",
      "6451426534",
      "boundary_stones",
    ),
    steps: [
      ask(activate("maud")),
      moveTo(18, 9, ["climb"]),
      ask({ type: "interact", objective: "A" }),
      ask(activate("odo")),
      ask({ type: "charge", target: "brack", allow: ["jump"] }, "height.dive"),
    ],
  },
  {
    id: "magic",
    sign: "cast",
    game: sandbox(
      {
        fighters: [fighter("iris", 7, 10), fighter("brack", 33, 12)],
        hostiles: [{ id: "wolf", profile: "ditch_wolf", at: { x: 49, y: 6 } }],
        sentinels: [
          { id: "A", at: { x: 19, y: 22 } },
          { id: "B", at: { x: 49, y: 32 } },
        ],
      },
      "0P1",
      "6425143 412341 2341 2341",
    ),
    steps: [
      ask(activate("iris")),
      ask({ type: "cast", spell: "fire_bolt", target: "brack" }),
      ask(END),
      ask({ type: "move_sentinel", sentinel: "B" }),
      tutor({ type: "move_sentinel", sentinel: "A" }),
      tutor(activate("brack"), { type: "strike", target: "wolf" }),
    ],
  },
];

/**
 * @param {number} seat
 * @param {number} y
 * @param {string[]} profiles The leader first.
 */
const rank = (seat, y, profiles) =>
  profiles.map((profile, index) => ({
    id: `${"ab"[seat]}${index + 1}`,
    seat,
    profile,
    leader: index === 0,
    at: { x: [26, 34, 15, 45][index] ?? 0, y },
  }));

/** Four a side, already deployed, against the easiest bot. @type {Wire.NewGame} */
export const FIRST_GAME = {
  pack: "starter",
  scenario: "boundary_stones",
  width: 60,
  depth: 60,
  bots: [null, "novice"],
  position: {
    fighters: [
      ...rank(0, 4, ["watch_captain", "wick_warden", "arbalester", "halberdier"]),
      ...rank(1, 56, ["huntmistress", "briar_hound", "stag_rider", "thorn_archer"]),
    ],
    terrain: [
      solid("barn", [24, 25, 36, 35], 4),
      solid("wall", [9, 17, 21, 19], 2),
      solid("hedge", [39, 41, 51, 43], 2),
      { id: "wood", kind: "area", height: 5, circle: { x: 45, y: 17, radius: 6 } },
      { id: "copse", kind: "area", height: 5, circle: { x: 15, y: 43, radius: 6 } },
    ],
    objectives: [8, 30, 52].map((x, index) => ({ id: "ABC".charAt(index), at: { x, y: 30 } })),
    sentinels: [{ id: "S", at: { x: 42, y: 30 } }],
    briefings: ["safe_return", "headhunter"],
  },
};
