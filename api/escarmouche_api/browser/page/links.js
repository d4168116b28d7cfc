// All that a link says stands after the #, which a browser sends to no server.

/**
 * @param {string} id
 * @param {Record<string, string | number | null | undefined>} [query]
 */
export function gameHash(id, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return `#/games/${encodeURIComponent(id)}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** @type {typeof gameHash} */
export const gameLink = (id, query) => `${location.origin}/${gameHash(id, query)}`;

/** The game that the address names, if any, and what it says about it. */
export function route() {
  const [path = "", query] = location.hash.split("?");
  return { game: /^#\/games\/([\w-]+)\/?$/.exec(path)?.[1], query: new URLSearchParams(query) };
}
