// An activation: point to see what an order would do, pick to settle on it, confirm to give it.

import { circled, previewed } from "../board/marks.js";
import { apart } from "../board/shapes.js";
import { figureOf } from "../game/figures.js";
import { fill, h, s } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { t } from "../words/words.js";
import { forecast } from "./forecast.js";
import { heading, orderLabel, targetList, verbButtons, wayButtons } from "./palette.js";
import { Plan, targetOf } from "./plan.js";

/** Milliseconds that the pointer rests before the service is asked. */
const REST = 70;
/** Pixels to the centimetre under which figures are too small for a finger. */
const LEGIBLE = 6;
const CLOSE_UP = 1.7;

/** @typedef {{ command: Wire.Command, preview: Wire.Preview }} Judged */

/**
 * @param {import("./turn.js").Turn} turn
 * @param {Wire.Asked<"order">} decision
 */
export function orders(turn, decision) {
  const { board, game, view, signal } = turn;
  const fighter = /** @type {Wire.Fighter} */ (view.fighters[decision.fighter]);
  const plan = new Plan(view, fighter, turn.options);
  const [verbs, details, outlook, commit] = [
    h("div.verbs"),
    h("div.stack"),
    h("div.forecast", { role: "status" }),
    h("div.row.commit"),
  ];
  /** @type {Judged | null} */
  let pinned = null;
  /** @type {Wire.Point | null} */
  let picked = null;
  let looks = 0;
  let picks = 0;

  /**
   * The first of these commands that is legal, or else the first with its refusal.
   * @param {Wire.Command[]} commands
   * @returns {Promise<Judged | null>}
   */
  async function judge(commands) {
    let first = null;
    for (const command of commands) {
      if (signal.aborted) break;
      const judged = { command, preview: await turn.preview(command) };
      if (judged.preview.legal) return judged;
      first ??= judged;
    }
    return first;
  }

  /** @param {Judged | null} judged */
  function show(judged) {
    if (signal.aborted) return;
    const target = judged && figureOf(view, targetOf(judged.command) ?? "");
    const targets = plan
      .optionsFor(plan.verb)
      .flatMap(({ command }) => figureOf(view, targetOf(command) ?? "") ?? []);
    const to =
      judged?.command.type === "move" &&
      !judged.preview.route &&
      (judged.command.to ?? judged.command.path?.at(-1));
    board.mark([
      ...targets.map((figure) => circled(figure, "target")),
      !!pinned &&
        !pinned.preview.aim &&
        judged?.preview !== pinned.preview &&
        s("g.settled", {}, previewed(view, fighter, pinned.preview, undefined)),
      ...(judged ? previewed(view, fighter, judged.preview, target ?? undefined) : []),
      to && circled({ at: to, base: 1 }, "wrong"),
    ]);
    fill(
      outlook,
      judged
        ? [h("h3", {}, orderLabel(game, judged.command)), ...forecast(game, judged.preview)]
        : h("p.hint", {}, t("forecast.help")),
    );
  }

  /** @param {Wire.Command[]} commands None goes back to the pinned order. */
  function look(commands) {
    const mine = ++looks;
    if (!commands.length) return show(pinned);
    setTimeout(async () => {
      const judged = mine === looks && (await judge(commands));
      if (judged && mine === looks) show(judged);
    }, REST);
  }

  /**
   * Apply a change to the plan, then settle on the command that it leaves, or on one of `commands`.
   * @param {() => void} change
   * @param {Wire.Command[]} [commands]
   */
  async function amend(change, commands) {
    const mine = ++picks;
    change();
    pinned = picked = null;
    draw();
    const judged = await judge(commands ?? (plan.command ? [plan.command] : []));
    if (mine !== picks || signal.aborted) return;
    pinned = judged;
    if (judged) plan.pin(judged.command);
    looks++;
    draw();
    show(pinned);
  }

  function confirm() {
    if (pinned?.preview.legal) turn.send(pinned.command);
  }

  /** @param {boolean} close A small screen closes in for a move, unless the player has set the zoom. */
  function frame(close) {
    const { camera } = board;
    const cramped = camera.zoom === 1 && camera.scale < LEGIBLE && matchMedia("(pointer: coarse)").matches;
    if (close && cramped) camera.look(fighter.at, CLOSE_UP);
    else if (!close && camera.zoom === CLOSE_UP) camera.magnify(0);
  }

  function draw() {
    const moving = plan.verb === "move" || plan.plotted;
    board.light((moving && turn.options.reach?.area) || []);
    fill(
      verbs,
      verbButtons(turn, plan, (verb) => {
        frame(verb === "move");
        amend(() => plan.choose(verb));
      }),
    );
    fill(
      details,
      moving
        ? wayButtons(
            plan,
            (way) => amend(() => plan.travel(way, pinned?.preview ?? null)),
            () => amend(() => plan.dropLeg()),
          )
        : targetList(game, plan, look, (command) => amend(() => plan.pin(command))),
    );
    const chosen = details.querySelector(".targets [aria-pressed=true]");
    if (chosen instanceof HTMLElement)
      chosen.parentElement?.scrollTo(0, chosen.offsetTop - chosen.offsetHeight * 0.8);
    fill(
      commit,
      h(
        "button.primary",
        { "data-key": "confirm", disabled: !pinned?.preview.legal, click: confirm },
        icon("check"),
        t("confirm"),
      ),
      h(
        "button",
        { "data-key": "end", click: () => turn.send({ type: "end_activation" }) },
        t("order.end_activation"),
      ),
    );
  }

  board.use(
    {
      point: (at, figure) => look(at && !(picked && apart(picked, at) < 1) ? plan.meanings(at, figure) : []),
      pick(at, figure, by) {
        const again = picked && apart(picked, at) < (by === "touch" ? 12 : 5) / board.camera.scale;
        if (again) return confirm();
        const meanings = plan.meanings(at, figure);
        const [likeliest] = meanings;
        if (!likeliest) return;
        amend(() => plan.pin(likeliest), meanings);
        picked = at;
      },
    },
    fighter.at,
  );
  addEventListener("keydown", (event) => event.key === "Escape" && amend(() => plan.choose(null)), {
    signal,
  });
  signal.addEventListener("abort", () => frame(false));
  board.camera.reveal(fighter.at);
  frame(plan.mayMove);
  draw();
  show(null);
  return h("div.stack.orders", {}, heading(game, fighter), verbs, details, outlook, commit);
}
