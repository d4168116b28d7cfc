import { Amendment } from "../referee/amendment.js";
import { Supply } from "../referee/supply.js";
import { awaitedIn } from "../seats/delegating.js";
import { follow } from "../service/feed.js";
import { patched } from "../service/patch.js";
import { language, t } from "../words/words.js";
import { combatantOf, nameOf, playerName, titleOf } from "./figures.js";

/** @typedef {import("../service/routes.js").GameRoutes} GameRoutes */
/** @typedef {{ title: () => string, learnersTurn: () => boolean }} Lesson */

/**
 * The end of one command: what happened, told in one language, and the view that it left.
 * @typedef {Pick<Wire.Update, "seq" | "commit" | "events" | "narration" | "standings"> & { view: Wire.View, language: string }} Moment
 */

/** Milliseconds between two drawings of a live game, at least. */
const REST = 120;

/** A whole game, from its first command to the live one, and the moment that is being looked at. */
export class Game {
  /** @type {Moment[]} */
  moments = [];
  /** @type {Wire.Timeline | null} */
  timeline = null;
  /** The seqs of the commands that were taken back. */
  undone = new Set();
  /** Null until the socket first answers. @type {boolean | null} */
  connected = null;
  /** Set for a lesson, which has the last word on when its learner decides. @type {Lesson | null} */
  lesson = null;
  /** The index of the moment replayed, or null to keep up with the game. @type {number | null} */
  #cursor = null;
  #resting = false;
  #news = new EventTarget();

  /**
   * @param {GameRoutes} routes
   * @param {Wire.NamedPack} pack
   * @param {import("../seats/entry.js").Mishap | null} mishap What went wrong with the visitor's link or seat.
   * @param {import("../referee/shared.js").SharedSeats | null} shared Set where one device plays several seats.
   */
  constructor(routes, { pack }, mishap, shared) {
    this.routes = routes;
    this.pack = pack;
    this.mishap = mishap;
    this.shared = shared;
    this.supply = new Supply(this);
    this.amendment = new Amendment(this);
  }

  /**
   * @param {GameRoutes} routes
   * @param {Game["mishap"]} mishap
   * @param {Game["shared"]} [shared]
   */
  static async load(routes, mishap, shared = null) {
    const game = new Game(routes, await routes.pack(), mishap, shared);
    for await (const [update, told] of game.#updates()) game.#append(update, told);
    await game.chart();
    return game;
  }

  /** @returns {AsyncGenerator<[update: Wire.Update, language: string]>} */
  async *#updates() {
    for (let after = 0, head = 1; after < head; ) {
      const told = language();
      const page = await this.routes.updates(after);
      for (const update of page.updates) yield [update, told];
      head = page.seq;
      after = page.updates.at(-1)?.seq ?? head;
    }
  }

  /**
   * @param {Wire.Update} update
   * @param {string} language
   */
  #append({ seq, commit, events, narration, standings, patch }, language) {
    const view = /** @type {Wire.View} */ (patched(this.moments.at(-1)?.view, patch));
    this.moments.push({
      seq,
      commit,
      events,
      narration,
      standings,
      language,
      view: this.shared?.handed(view) ?? view,
    });
  }

  /** Have the game told again, if the language has changed. Until that works, the old sentences stay. */
  async #translate() {
    if (this.moments.every((moment) => moment.language === language())) return;
    let index = 0;
    for await (const [{ commit, narration, standings }, language] of this.#updates()) {
      const moment = this.moments[index];
      if (moment?.commit === commit) this.moments[index++] = { ...moment, narration, standings, language };
    }
    this.#announce("change");
  }

  /**
   * @param {Moment} moment One whose frame came without standings.
   * @param {Wire.Standings} standings
   */
  complete(moment, standings) {
    moment.standings = standings;
    this.#announce("change");
  }

  /** Bring the timeline up to the latest moment. */
  async chart() {
    if (this.charted) return;
    const timeline = await this.routesOf().timeline();
    if (timeline.seq < (this.timeline?.seq ?? 0)) return;
    this.timeline = timeline;
    this.undone = new Set(timeline.points.filter((point) => point.undone).map((point) => point.seq));
    this.#announce("change");
  }

  get charted() {
    return (this.timeline?.seq ?? 0) >= this.latest.seq;
  }

  /**
   * @param {"change" | "reconnect"} news
   * @param {() => void} listener
   * @param {AbortSignal} signal
   */
  on(news, listener, signal) {
    this.#news.addEventListener(news, () => listener(), { signal });
  }

  /** @param {"change" | "reconnect"} news */
  #announce(news) {
    this.#news.dispatchEvent(new Event(news));
  }

  /**
   * @param {AbortSignal} signal
   * @param {() => void} reopen Called when what was loaded no longer holds.
   */
  follow(signal, reopen) {
    // Neither is urgent, and what a lost request leaves undone is tried again with the connection.
    const catchUp = () => Promise.allSettled([this.#translate(), this.chart()]);
    this.on("reconnect", catchUp, signal);
    catchUp();
    follow(
      this.routes,
      {
        cursor: () => this.latest,
        update: (update) => {
          if (update.seq <= this.latest.seq) return;
          this.#append(update, language());
          this.#tell();
          const marked = ["undone", "round_started", "game_finished"];
          if (update.events.some(({ type }) => marked.includes(type))) catchUp();
        },
        connection: (connected) => {
          if (connected === this.connected) return;
          const back = this.connected === false;
          this.connected = connected;
          this.#announce("change");
          if (back) this.#announce("reconnect");
        },
        restart: reopen,
        refused: () => setTimeout(() => signal.aborted || reopen(), 1000),
      },
      signal,
    );
  }

  /** Updates that come in a rush are told together, so that drawing them cannot fall behind. */
  #tell() {
    if (this.#resting) return;
    const told = this.moments.length;
    this.#announce("change");
    this.#resting = true;
    setTimeout(() => {
      this.#resting = false;
      if (this.moments.length > told) this.#tell();
    }, REST);
  }

  /** @param {number | null} [seat] On a shared device, `routes` are a spectator's and each seat has its own. */
  routesOf(seat = this.latest.view.seat) {
    return this.shared?.routes.get(seat ?? -1) ?? this.routes;
  }

  /**
   * Every command names a decision, so that the service refuses one that comes too late.
   * @param {Wire.Command} command
   * @param {Wire.Decision} [decision] For a command that answers none, the one that the game waits for.
   * @param {GameRoutes} [sender]
   * @returns {Promise<Partial<Wire.Schemas["Played"]>>} Empty if it waits on the pad for dice or a card.
   */
  async send(command, decision = this.asked ?? this.latest.view.pending[0], sender = this.routesOf()) {
    try {
      return await sender.play(
        command,
        decision ? { decision: decision.id } : { expected_seq: this.latest.seq },
      );
    } catch (refusal) {
      this.supply.begin(refusal, { command, decision: decision?.id, token: sender.token });
      return {};
    }
  }

  /** What the viewer has to decide now. */
  get asked() {
    const { view } = this.latest;
    if (view.imported || this.lesson?.learnersTurn() === false) return undefined;
    return awaitedIn(view);
  }

  get title() {
    return this.lesson?.title() ?? titleOf(this.pack, this.view);
  }

  get latest() {
    return /** @type {Moment} */ (this.moments.at(-1));
  }

  get live() {
    return this.#cursor === null;
  }

  get index() {
    return this.#cursor ?? this.moments.length - 1;
  }

  get moment() {
    return this.moments[this.index] ?? this.latest;
  }

  get view() {
    return this.moment.view;
  }

  /** @param {number} index Going to the last moment, or past it, rejoins the game. */
  go(index) {
    // Which moments a player can undo to has changed with each command since the timeline was read.
    if (this.live && this.view.seat !== null) this.chart().catch(() => {});
    this.#cursor = index >= this.moments.length - 1 ? null : Math.max(0, index);
    this.#announce("change");
  }

  rejoin() {
    this.go(this.moments.length);
  }

  /**
   * The moments that led to one, latest first, without those that were taken back on the way.
   * @param {number} [from]
   */
  *lineage(from = this.index) {
    for (let index = from; index >= 0; index--) {
      const moment = /** @type {Moment} */ (this.moments[index]);
      yield moment;
      const undone = moment.events.find((event) => event.type === "undone");
      if (undone) index = Math.min(index, this.indexOf(undone.to_seq) + 1);
    }
  }

  /**
   * The latest event of some sort that led to the moment on show.
   * @param {(event: Wire.Event) => boolean} wanted
   */
  lastEvent(wanted) {
    for (const { events } of this.lineage()) {
      const found = events.findLast(wanted);
      if (found) return found;
    }
    return undefined;
  }

  /** @param {number} seq */
  indexOf(seq) {
    const index = this.moments.findIndex((moment) => moment.seq >= seq);
    return index < 0 ? this.moments.length - 1 : index;
  }

  /**
   * @param {string} id
   * @param {Wire.View} [view]
   */
  name(id, view = this.view) {
    const figure = combatantOf(view, id);
    if (figure) return nameOf(this.pack, figure);
    const kind = Object.hasOwn(view.sentinels, id) ? "sentinel" : "objective";
    return `${t(kind)} ${markerNumber(id, Object.keys(view[`${kind}s`]))}`;
  }

  /** @param {number} seat */
  player(seat) {
    const player = this.latest.view.players.find((other) => other.seat === seat);
    return player ? playerName(this.pack, player) : t("seat", { seat: seat + 1 });
  }
}

/**
 * The number that narration gives an objective or a sentinel: 2 for `o2`, unless a host chose other ids.
 * @param {string} id
 * @param {string[]} ids
 */
function markerNumber(id, ids) {
  const every = [...new Set([id, ...ids])].sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const serial = (/** @type {string} */ each) => /^[os]([1-9]\d{0,5})$/.exec(each)?.[1];
  const distinct = new Set(every.map(serial).filter(Boolean)).size === every.length;
  return distinct ? serial(id) : every.indexOf(id) + 1;
}
