import { s } from "./dom.js";

/** Line drawings on a 24 × 24 grid. */
const STROKES = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  previous: "M15 6l-6 6 6 6",
  next: "M9 6l6 6-6 6",
  first: "M6 6v12M18 6l-7 6 7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  whole: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 016 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 01-6-6L7 11",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  fork: "M7 21V3M7 16c0-5 10-2 10-9V4M14 7l3-3 3 3",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  ruler: "M2.5 16.5l14-14 5 5-14 14zM7 12l2 2M10 9l2 2M13 6l2 2",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  print: "M7 9V3h10v6M7 17H3V9h18v8h-4M7 14h10v7H7z",
  dice: "M4 4h16v16H4zM8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1",
  chart: "M4 4v16h16M7 15l4-5 3 3 5-7",
  compass: "M12 3a9 9 0 100 18 9 9 0 000-18M15.5 8.5l-2 5-5 2 2-5z",
  flag: "M6 21V4h12l-3 4 3 4H6",
  help: "M9 9a3 3 0 115 2.2c-1.2 1-2 1.5-2 2.8M12 17.5v.1M12 2a10 10 0 100 20 10 10 0 000-20",
  theme: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5",
  clock: "M12 7v5l3 2M12 3a9 9 0 100 18 9 9 0 000-18",
  hourglass: "M6 3h12M6 21h12M7 3c0 9 10 9 10 18M17 3c0 9-10 9-10 18",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9a3 3 0 100 6 3 3 0 000-6",
  letter: "M3 6h18v13H3zM3 7l9 7 9-7",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  warning: "M12 4l9.5 16h-19zM12 10v4M12 17v.1",
  more: "M4 7h16M4 12h16M4 17h16",
  fighter: "M12 3a4 4 0 100 8 4 4 0 000-8M4 21a8 7 0 0116 0z",
  scroll: "M6 3h12v18H6zM9.5 8h5M9.5 12h5M9.5 16h3",
  move: "M4 19c9 0 2-11 15-11M15 4l4 4-4 4",
  charge: "M4 6l6 6-6 6M11 6l6 6-6 6M21 5v14",
  fire: "M12 2v6M12 16v6M2 12h6M16 12h6M12 5a7 7 0 100 14 7 7 0 000-14",
  suppress: "M3 12h16M16 9l3 3-3 3M4 8l12-4M4 16l12 4",
  strike: "M4 4l13 13M20 4L7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
  ability: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  cast: "M4 20l9-9M16 3l1.3 3.7L21 8l-3.7 1.3L16 13l-1.3-3.7L11 8l3.7-1.3z",
  first_aid: "M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
  hold: "M13 2L5 14h6l-1 8 9-13h-6z",
  interact: "M12 21L3 10l4-6h10l4 6zM3 10h18",
  improvise: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
};

/** @typedef {keyof typeof STROKES} IconName */

/** @param {IconName} name */
export function icon(name) {
  return s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: STROKES[name] }));
}
