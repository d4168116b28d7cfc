import { s } from "../page/dom.js";
import { sideShape } from "./emblems.js";
import { apart, between, edges, moveTo, ring, strew, whim, xy } from "./shapes.js";

/** The width of the wooden frame, in centimetres. */
export const FRAME = 2.4;

/**
 * The bare table: a frame ruled in centimetres, and grass.
 * @param {Wire.Battlefield} table
 */
export function ground({ width, depth }) {
  const next = whim(`${width}×${depth}`);
  const whole = { x: 0, y: -depth, width, height: depth };
  const framed = { x: -FRAME, y: -depth - FRAME, width: width + 2 * FRAME, height: depth + 2 * FRAME, rx: 1 };
  const corners = [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: depth },
    { x: 0, y: depth },
  ];
  const patches = strew(corners, 13, 0, next).map((at, index) =>
    s("ellipse", {
      transform: `${moveTo(at)} rotate(${next() * 180})`,
      rx: 6 + next() * 9,
      ry: 4 + next() * 5,
      fill: `url(#${["sunlit", "lush", "sunlit", "lush", "trodden"][index % 5]})`,
    }),
  );
  /**
   * @param {number} spacing
   * @param {string} stroke
   */
  const sprinkle = (spacing, stroke) => ({
    d: strew(corners, spacing, 1.5, next)
      .map((at) => `M${xy(at)}${stroke}`)
      .join(""),
  });
  return s(
    "g",
    {},
    s("rect.frame", framed),
    s("rect", { ...framed, fill: "url(#grain)" }),
    s(
      "svg",
      { ...whole, viewBox: `0 ${-depth} ${width} ${depth}` },
      s("rect.grass", whole),
      patches,
      s("rect", { ...whole, fill: "url(#flock)" }),
      s("path.tufts", sprinkle(7.5, "l-.4-.6m.4 .6l0-.8m0 .8l.45-.55")),
      s("path.flowers", sprinkle(15, "h0m.7 .3h0m-.5 .5h0")),
      s("path.pebbles", sprinkle(19, "h.2m.6 .4h0")),
      s("rect", { ...whole, fill: "url(#vignette)" }),
    ),
    s("rect.inlay", whole),
    ruler(width, depth),
  );
}

/**
 * @param {number} width
 * @param {number} depth
 */
function ruler(width, depth) {
  const figures = [];
  let ticks = "";
  for (let cm = 5; cm < Math.max(width, depth); cm += 5) {
    if (cm < width) ticks += `M${cm} 0v.6M${cm} ${-depth}v-.6`;
    if (cm < depth) ticks += `M0 ${-cm}h-.6M${width} ${-cm}h.6`;
    if (cm % 10) continue;
    if (cm < width) figures.push(s("text", { x: cm, y: 1.85 }, cm));
    if (cm < depth) figures.push(s("text", { transform: `translate(-1 ${-cm}) rotate(-90)` }, cm));
  }
  return s("g.ruler", {}, s("path", { d: ticks }), figures, s("text", { x: 1.5, y: 1.85 }, "cm"));
}

/** @param {readonly Pick<Wire.Side, "seat" | "zone">[]} sides */
export function zones(sides) {
  return sides
    .filter((side) => side.zone.length)
    .map(({ seat, zone }) =>
      s(
        "g.zone",
        { "data-seat": seat },
        s("path", { d: ring(zone) }),
        edges(zone).flatMap(([a, b]) =>
          (apart(a, b) > 30 ? [0.2, 0.5, 0.8] : [0.5]).map((share) =>
            s("path.stud", { d: sideShape(seat), transform: `${moveTo(between(a, b, share))} scale(.05)` }),
          ),
        ),
      ),
    );
}
