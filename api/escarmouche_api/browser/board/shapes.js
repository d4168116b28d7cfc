// Geometry for drawing only. The table's y runs up and SVG's runs down, so every y is negated.

/** @typedef {Wire.Point} Point */

/** @param {number} value */
const short = (value) => Math.round(value * 100) / 100;

/** @param {Point} point */
export const xy = (point) => `${short(point.x)} ${short(-point.y)}`;

/** @param {Point} point */
export const moveTo = (point) => `translate(${xy(point)})`;

/** @param {readonly Point[]} points */
export const line = (points) => (points.length ? `M${points.map(xy).join("L")}` : "");

/** @param {readonly Point[]} points */
export const ring = (points) => (points.length ? `${line(points)}Z` : "");

/**
 * @param {Point} a
 * @param {Point} b
 */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} share
 */
export const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

/**
 * @param {Point} centre
 * @param {number} radius
 * @param {number} angle
 */
export const around = (centre, radius, angle) => ({
  x: centre.x + radius * Math.cos(angle),
  y: centre.y + radius * Math.sin(angle),
});

/**
 * @param {Wire.Piece} piece
 * @returns {readonly Point[]}
 */
export function outline({ circle, polygon }) {
  if (!circle) return polygon ?? [];
  return Array.from({ length: 40 }, (_, step) => around(circle, circle.radius, (step * Math.PI) / 20));
}

/**
 * @param {readonly Point[]} points
 * @returns {[Point, Point][]}
 */
export const edges = (points) =>
  points.map((point, index) => [point, points[(index + 1) % points.length] ?? point]);

/** @param {readonly Point[]} points */
export const signedArea = (points) =>
  edges(points).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0) / 2;

/** @param {readonly Point[]} points */
export function bounds(points) {
  const xs = points.map((point) => point.x);
  const ys = points.map((point) => point.y);
  return { left: Math.min(...xs), right: Math.max(...xs), bottom: Math.min(...ys), top: Math.max(...ys) };
}

/**
 * How far inside a polygon a point lies; negative outside.
 * @param {readonly Point[]} points
 * @param {Point} at
 */
export function depthIn(points, at) {
  let inside = false;
  let nearest = Number.POSITIVE_INFINITY;
  for (const [a, b] of edges(points)) {
    if (a.y > at.y !== b.y > at.y && at.x < a.x + ((at.y - a.y) / (b.y - a.y)) * (b.x - a.x))
      inside = !inside;
    const along = ((at.x - a.x) * (b.x - a.x) + (at.y - a.y) * (b.y - a.y)) / (apart(a, b) ** 2 || 1);
    nearest = Math.min(nearest, apart(at, between(a, b, Math.max(0, Math.min(1, along)))));
  }
  return inside ? nearest : -nearest;
}

/**
 * A point well inside a polygon and clear of those that lie `over` it, for a label.
 * @param {readonly Point[]} points
 * @param {(readonly Point[])[]} [over]
 */
export function heart(points, over = []) {
  const { left, right, bottom, top } = bounds(points);
  const middle = { x: (left + right) / 2, y: (bottom + top) / 2 };
  let best = { at: middle, room: Number.NEGATIVE_INFINITY };
  for (let cell = 0; cell < 121; cell++) {
    const at = {
      x: left + ((right - left) * ((cell % 11) + 0.5)) / 11,
      y: bottom + ((top - bottom) * (Math.floor(cell / 11) + 0.5)) / 11,
    };
    const clear = Math.min(depthIn(points, at), ...over.map((other) => -depthIn(other, at)));
    const room = clear - apart(at, middle) / 50;
    if (room > best.room) best = { at, room };
  }
  return best.at;
}

/**
 * The path that a polygon covers as it slides by `length` away from the sun, which is north-west.
 * @param {readonly Point[]} points
 * @param {number} length
 */
export function shadow(points, length) {
  const slid = (/** @type {Point} */ point) => ({ x: point.x + length * 0.8, y: point.y - length });
  const parts = [[...points], ...edges(points).map(([a, b]) => [a, b, slid(b), slid(a)])];
  return parts.map((part) => ring(signedArea(part) < 0 ? part.reverse() : part)).join("");
}

/**
 * Numbers in [0, 1) that depend on the seed alone, so that scenery looks the same to everyone.
 * @param {string} seed
 */
export function whim(seed) {
  let state = [...seed].reduce(
    (hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619),
    2166136261,
  );
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/**
 * Points strewn over a polygon about `spacing` apart and `margin` from its edge: a few hundred at most.
 * @param {readonly Point[]} points
 * @param {number} spacing
 * @param {number} margin
 * @param {() => number} next
 */
export function strew(points, spacing, margin, next) {
  const { left, right, bottom, top } = bounds(points);
  const step = Math.max(spacing, Math.sqrt(((right - left) * (top - bottom)) / 300));
  const found = [];
  for (let y = top - step / 3, row = 0; y > bottom; y -= step * 0.87, row++) {
    for (let x = left + step * (row % 2 ? 0.8 : 0.3); x < right; x += step) {
      const at = { x: x + (next() - 0.5) * step * 0.6, y: y + (next() - 0.5) * step * 0.6 };
      if (depthIn(points, at) >= margin) found.push(at);
    }
  }
  return found;
}
