// The textures that every drawing of a table shares. They are patterns and gradients, never filters,
// which a phone would compute again at each step of a zoom.

import { s } from "../page/dom.js";

/**
 * @param {string} id
 * @param {number} width
 * @param {number} height
 * @param {SVGElement[]} content
 */
function pattern(id, width, height, ...content) {
  return s("pattern", { id, width, height, patternUnits: "userSpaceOnUse" }, content);
}

/**
 * @param {string} d
 * @param {string} stroke
 * @param {number} width
 */
function ink(d, stroke, width) {
  return s("path", { d, stroke, fill: "none", "stroke-width": width, "stroke-linecap": "round" });
}

/**
 * @param {string} d
 * @param {string} fill
 */
const wash = (d, fill) => s("path", { d, fill });

/**
 * @param {string} id
 * @param {string} colour
 * @param {number} centre The opacity at the centre.
 * @param {number} rim The opacity at the rim.
 * @param {number} [from]
 */
function halo(id, colour, centre, rim, from = 0) {
  return s(
    "radialGradient",
    { id, r: rim ? 0.72 : 0.5 },
    s("stop", { offset: from, "stop-color": colour, "stop-opacity": centre }),
    s("stop", { offset: 1, "stop-color": colour, "stop-opacity": rim }),
  );
}

export function paints() {
  const definitions = [
    halo("sunlit", "#eee59a", 0.42, 0),
    halo("lush", "#2f5d2b", 0.34, 0),
    halo("trodden", "#b99560", 0.62, 0, 0.25),
    halo("vignette", "#10200c", 0, 0.36, 0.55),
    halo("aura", "#8ff3ff", 0.85, 0, 0.2),
    halo("gleam", "#ffe28a", 0.9, 0, 0.3),
    halo("embers", "#ffd75e", 0.95, 0),
    s(
      "linearGradient",
      { id: "gloss", x2: 0.6, y2: 1 },
      s("stop", { offset: 0, "stop-color": "#fff", "stop-opacity": 0.34 }),
      s("stop", { offset: 0.5, "stop-color": "#fff", "stop-opacity": 0 }),
      s("stop", { offset: 1, "stop-color": "#000", "stop-opacity": 0.24 }),
    ),
    pattern(
      "flock",
      7,
      6,
      ink(
        "M.6 1l.1-.4M2.9 .7l-.1-.4M5.2 1.6l.2-.4M1.6 3.1l-.1-.4M4 3.6l.1-.4M6.4 3l-.1-.4M.8 5.3l.2-.4M3.1 5.5v-.4M5.5 5l-.2-.4",
        "#1f3d1430",
        0.13,
      ),
      ink(
        "M1.7 1.7l.1-.3M4.1 1.1l-.1-.3M6.3 .7l.1-.3M.4 3.7v-.3M2.8 2.7l.1-.3M5.2 3l-.1-.3M2 4.8l-.1-.3M4.4 5.4l.1-.3M6.6 5.4v-.3",
        "#fffbd040",
        0.13,
      ),
    ),
    pattern(
      "grain",
      23,
      2.4,
      ink("M0 .4c6-.4 9 .5 23 0M0 1.5c9 .5 15-.5 23 0", "#00000030", 0.14),
      ink("M2 .95h9M13 2h8", "#ffffff14", 0.14),
    ),
    pattern(
      "tiles",
      2.4,
      2,
      wash("M0 0h1.2v1H0z", "#ffffff14"),
      wash("M.6 1h1.2v1H.6z", "#00000012"),
      ink("M0 .6q.6 .7 1.2 0q.6 .7 1.2 0M-.6 1.6q.6 .7 1.2 0q.6 .7 1.2 0q.6 .7 1.2 0", "#2a0d0552", 0.1),
    ),
    pattern(
      "flagstones",
      5,
      4,
      wash("M0 0h2.2v2H0zM3.4 2H5v2H3.4z", "#ffffff1c"),
      wash("M1 2h2.4v2H1z", "#0000000e"),
      ink("M0 0h5M0 2h5M0 4h5M0 0v2M5 0v2M2.2 0v2M1 2v2M3.4 2v2", "#2b241a4d", 0.1),
    ),
    pattern("masonry", 1.8, 1.2, ink("M0 0h1.8M0 .6h1.8M0 1.2h1.8M.4 0v.6M1.3 .6v.6", "#241f1870", 0.09)),
    pattern("ripples", 6, 4, ink("M.5 1q.5-.4 1 0t1 0M3.4 3q.5-.4 1 0t1 0", "#d9f2e066", 0.13)),
    pattern(
      "thorns",
      4,
      4,
      ink("M0 1q1 1.6 2 0t2 0M1 4q1.6-1 0-2t0-2M2.4 3.6q.6-1.4 1.5-.5", "#2c1220", 0.2),
      ink(
        "M.7 1.7l-.3 .5M2.5 .4l-.2-.4M3.4 .3l.3 .5M1.7 3l.5-.1M.3 .6l.5 .1M3.1 2.9l-.1-.5",
        "#f0c9a0",
        0.13,
      ),
      ink("M2.3 2.2h0M.3 3.2h0", "#f0483c", 0.36),
    ),
    pattern(
      "crust",
      6,
      5,
      wash(
        "M.3 .4l2-.2 .6 1.3-1.3 .9L.2 1.7zM3.5 .5l2 .1 .2 1.5-1.8 .5-.6-.9zM1 3.1l1.7-.6 1 1.1-.6 1.1-2.3-.2zM4.3 3.2l1.4-.4 .1 1.7-1.7 .1z",
        "#4a120bd9",
      ),
    ),
    pattern("hatching", 1.6, 1.6, ink("M0 1.6L1.6 0M-.4 .4l.8-.8M1.2 2l.8-.8", "#ffffff30", 0.16)),
  ];
  return s("svg.paints", { "aria-hidden": true }, s("defs", {}, definitions));
}
