import { fill, h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { focusIsIncidental } from "../page/presses.js";
import { t } from "../words/words.js";

/** Milliseconds that a command stays on show when a replay plays by itself. */
const BEAT = { eventful: 1300, quiet: 450 };
const SPEEDS = [1, 2, 4];

/** @param {Element} box */
const scrolls = (box) => box.scrollHeight > box.clientHeight + 1;

/**
 * Whether a key has a use where the focus is. A control that was merely clicked makes no claim on it.
 * @param {KeyboardEvent} event
 */
function isSpokenFor({ key, target }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("input:not([type=range]), select, textarea, dialog")) return true;
  if (key === " " && target.closest(".yours")) return true;
  const chosen = !focusIsIncidental();
  if (key === " " && chosen && target.closest("button, summary")) return true;
  if (key.startsWith("Arrow") || target.closest(".scrubber")) return false;
  const panel = target.closest("[tabindex='0']");
  return scrolls(document.documentElement) || (chosen && panel instanceof HTMLElement && scrolls(panel));
}

/**
 * The replay's controls, which also answer to the keyboard anywhere on the page.
 * @param {import("../game/game.js").Game} game
 * @param {AbortSignal} signal
 * @param {import("../game/screen.js").Part} graph Drawn along the track.
 */
export function scrubber(game, signal, graph) {
  let playing = 0;
  let speed = 1;

  function pause() {
    clearTimeout(playing);
    playing = 0;
  }

  function playOn() {
    const eventful = game.moment.events.some(({ type }) => type === "figure_moved" || type === "dice_rolled");
    playing = setTimeout(
      () => {
        game.go(game.index + 1);
        if (!game.live) return playOn();
        pause();
        draw();
      },
      (eventful ? BEAT.eventful : BEAT.quiet) / speed,
    );
  }

  /** @param {number} index */
  function seek(index) {
    pause();
    game.go(index);
  }

  function toggle() {
    if (playing) return seek(game.index);
    if (game.live) game.go(roundStarts()[0] ?? 0);
    playOn();
    draw();
  }

  const rounds = () => game.timeline?.rounds.filter((chapter) => !chapter.undone) ?? [];
  const roundStarts = () => rounds().map((chapter) => game.indexOf(chapter.seq));

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: () => seek(game.index - 1),
    ArrowRight: () => seek(game.index + 1),
    PageUp: () => seek(roundStarts().findLast((index) => index < game.index) ?? 0),
    PageDown: () => seek(roundStarts().find((index) => index > game.index) ?? game.moments.length),
    Home: () => seek(0),
    End: () => seek(game.moments.length),
    " ": toggle,
  };

  /**
   * @param {"first" | "previous" | "next" | "last"} name
   * @param {string} key
   */
  const step = (name, key) =>
    h(
      "button.tool",
      {
        class: name,
        title: t(`replay.${name}`),
        "aria-label": t(`replay.${name}`),
        click: () => keys[key]?.(),
      },
      icon(name),
    );

  const play = h("button.tool.play", { click: toggle });
  const pace = h("button.tool.pace", {
    title: t("replay.speed"),
    click() {
      speed = SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1;
      draw();
    },
  });
  const slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("replay.moment"),
    input: () => seek(slider.valueAsNumber),
  });
  const marks = h("div.marks", { "aria-hidden": true });
  const element = h(
    "div.scrubber",
    { role: "group", "aria-label": t("replay") },
    [
      step("first", "PageUp"),
      step("previous", "ArrowLeft"),
      play,
      step("next", "ArrowRight"),
      step("last", "PageDown"),
    ],
    h("div.track", {}, graph.element, marks, slider),
    pace,
  );

  addEventListener(
    "keydown",
    (event) => {
      const action = keys[event.key];
      if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (isSpokenFor(event)) return;
      event.preventDefault();
      action();
    },
    { signal },
  );
  signal.addEventListener("abort", pause);

  /**
   * @param {HTMLElement} mark
   * @param {number} from
   * @param {number} [to]
   */
  function spanning(mark, from, to = from) {
    const last = Math.max(1, game.moments.length - 1);
    mark.style.left = `${(100 * from) / last}%`;
    mark.style.width = `${(100 * (to - from)) / last}%`;
    return mark;
  }

  function undoneStretches() {
    /** @type {[number, number][]} */
    const stretches = [];
    game.moments.forEach(({ seq }, index) => {
      if (!game.undone.has(seq)) return;
      const open = stretches.at(-1);
      if (open?.[1] === index - 1) open[1] = index;
      else stretches.push([index - 1, index]);
    });
    return stretches;
  }

  function draw() {
    graph.draw();
    const label = t(playing ? "replay.pause" : "replay.play");
    play.title = play.ariaLabel = label;
    refresh(play, icon(playing ? "pause" : "play"));
    refresh(pace, `×${speed}`);
    slider.max = String(game.moments.length - 1);
    slider.value = String(game.index);
    slider.ariaValueText = t("replay.position", {
      round: game.view.round,
      step: game.index + 1,
      steps: game.moments.length,
    });
    fill(
      marks,
      spanning(h("i.elapsed"), 0, game.index),
      undoneStretches().map(([from, to]) => spanning(h("i.undone"), from, to)),
      rounds().map(({ seq, round }) =>
        spanning(h("i.chapter", {}, h("span", {}, t("round.short", { round }))), game.indexOf(seq)),
      ),
    );
  }
  return { element, draw };
}
