// An activation: point to see what an order would do, pick to settle on it, confirm to give it.

import { circled, previewed } from "../board/marks.js";
import { apart } from "../board/shapes.js";
import { refusal } from "../explain/links.js";
import { figureOf } from "../game/figures.js";
import { confirmFirst } from "../page/dialogs.js";
import { fill, h, s, sliding } from "../page/dom.js";
import { byTouch, commandButton } from "../page/presses.js";
import { t } from "../words/words.js";
import { confirmButton } from "./asking.js";
import { forecast } from "./forecast.js";
import { improvise } from "./improvise.js";
import { heading, orderLabel, ordersLeft, targetList, verbButtons, wayButtons } from "./palette.js";
import { Plan, targetOf } from "./plan.js";

/** Milliseconds that the pointer rests before the service is asked. */
const REST = 70;
/** Pixels to the centimetre under which figures are too small for a finger. */
const LEGIBLE = 6;
const CLOSE_UP = 1.7;
/** Pixels within which a second click is on the spot of the first. */
const SAME_SPOT = 2;
const END = /** @type {const} */ ({ type: "end_activation" });

/**
 * A command and its preview. `refusedLeg` says why the leg that was last picked is not part of it.
 * @typedef {{ command: Wire.Command, preview: import("./turn.js").Verdict, refusedLeg?: Wire.Preview }} Judged
 */

/**
 * The first of these commands that is not refused, or else the last with its refusal.
 * @param {import("./turn.js").Turn} turn
 * @param {Wire.Command[]} commands
 */
async function judge(turn, commands) {
  /** @type {Judged | null} */
  let judged = null;
  for (const command of commands) {
    if (turn.signal.aborted || (judged && !refused(judged))) break;
    judged = { command, preview: await turn.preview(command) };
  }
  return judged;
}

/**
 * @param {import("./turn.js").Turn} turn
 * @param {Wire.Asked<"order">} decision
 */
export function orders(turn, decision) {
  const { board, game, view, draft, signal } = turn;
  const fighter = /** @type {Wire.Fighter} */ (view.fighters[decision.fighter]);
  const plan = new Plan(view, fighter, turn.options, draft.plan);
  draft.plan = plan;
  const [verbs, details] = [sliding(h("div.verbs")), h("div.stack.choices")];
  const outlook = h("div.forecast", { role: "status", tabindex: 0 });
  const confirm = confirmButton(turn);
  /** @type {Judged | null} */
  let pinned = null;
  /** @type {{ at: Wire.Point, figure: string | null } | null} */
  let picked = null;
  /** @type {Judged | null} */
  let shown = null;
  let looks = 0;
  let picks = 0;

  /** @param {Judged | null} judged */
  function show(judged) {
    if (signal.aborted) return;
    shown = judged;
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
    if (!judged) return fill(outlook, h("p.hint", {}, t("forecast.help")));
    const { command, preview, refusedLeg } = judged;
    const warnings = [
      refusedLeg && h("span", {}, `${t("way.refused")} `, refusal(refusedLeg)),
      command === END && t("end.early", { left: ordersLeft(view) }),
    ];
    fill(outlook, forecast(game, preview, orderLabel(game, command, preview.route), warnings));
  }

  /** @param {Wire.Command[]} commands None goes back to the pinned order. */
  function look(commands) {
    const mine = ++looks;
    // A press on a rule's link takes the focus from the table, and would be lost if the link were drawn again.
    if (!commands.length) return shown === pinned ? undefined : show(pinned);
    setTimeout(async () => {
      const judged = mine === looks && (await judge(turn, commands));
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
    const superseded = () => mine !== picks || signal.aborted;
    change();
    pinned = picked = null;
    draw();
    let judged = await judge(turn, commands ?? plan.commands);
    while (!superseded() && judged?.command.type === "move" && plan.plotted && refused(judged)) {
      plan.dropLeg();
      const shorter = await judge(turn, plan.commands);
      judged = shorter ? { ...shorter, refusedLeg: judged.preview } : judged;
    }
    if (superseded()) return;
    pinned = judged;
    if (judged?.preview.legal) plan.pin(judged.command);
    looks++;
    draw();
    show(pinned);
  }

  function end() {
    const unsent = pinned && refused(pinned) && !plan.plotted ? null : plan.command;
    if (unsent && unsent !== END) {
      const warning = t("end.unconfirmed", { order: orderLabel(game, unsent) });
      confirmFirst(t("end.title"), warning, () => turn.send(END), { loss: t("end.anyway"), signal });
    } else if (byTouch()) amend(() => plan.pin(END));
    else turn.send(END);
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
    const reach = moving ? turn.options.reach : null;
    board.light(reach?.area ?? [], reach?.further, reach?.risky);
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
    details.querySelector(".targets [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
    confirm.offer(pinned?.preview.legal ? pinned.command : null);
  }

  /**
   * @param {Wire.Point} at
   * @param {string | null} figure
   */
  const again = (at, figure) =>
    picked?.figure === figure && apart(picked.at, at) * board.camera.scale <= SAME_SPOT;
  board.use(
    {
      point: (at, figure) => look(at && !again(at, figure) ? plan.meanings(at, figure) : []),
      pick(at, figure) {
        if (again(at, figure) && !pinned?.preview.unjudged) {
          if (!byTouch() && !pinned?.refusedLeg) confirm.press();
          return;
        }
        const meanings = plan.meanings(at, figure);
        const [plainest] = meanings;
        if (!plainest) return;
        amend(() => plan.pin(plainest), meanings);
        picked = { at, figure };
      },
    },
    fighter.at,
  );

  const startOver = (/** @type {KeyboardEvent} */ { key }) =>
    key === "Escape" && !document.querySelector("dialog[open]") && amend(() => plan.choose(null));
  addEventListener("keydown", startOver, { signal });
  // The pointer may be resting on another order, and Confirm gives only the one on show.
  confirm.element.addEventListener("focus", () => look([]));
  game.on("reconnect", () => pinned?.preview.unjudged && amend(() => {}), signal);
  signal.addEventListener("abort", () => frame(false));
  board.camera.reveal(fighter.at);
  frame(plan.verb === "move");
  show(null);
  amend(() => {});
  requestAnimationFrame(() => revealObjectiveOrder(verbs));
  if (draft.improvising) improvise(turn, fighter);
  const ending = commandButton({ "data-key": "end" }, end, t("order.end_activation"));
  const commit = h("div.commit", {}, confirm.element, ending);
  return h("div.asking.orders", {}, heading(game, fighter), verbs, details, outlook, commit);
}

/**
 * The order that scores is seldom offered, and on a phone it lies past the end of the row.
 * @param {HTMLElement} verbs
 */
function revealObjectiveOrder(verbs) {
  const order = verbs.querySelector("[data-key=interact]:not(.unavailable)")?.getBoundingClientRect();
  if (order) verbs.scrollBy(order.right + order.width - verbs.getBoundingClientRect().right, 0);
}

/** @param {Judged} judged */
const refused = ({ preview }) => !preview.legal && !preview.unjudged;
