// All that a link says stands after the #, which a browser sends to no server.

/**
 * @param {string} id
 * @param {Record<string, string | string[] | number | null | undefined>} [query]
 */
export function gameHash(id, query = {}) {
  const given = Object.entries(query).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, String(value)]] : [])),
  );
  return `#/games/${encodeURIComponent(id)}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

/** @type {typeof gameHash} */
export const gameLink = (id, query) => `${location.origin}/${gameHash(id, query)}`;

/** @param {string} text Ids, tokens and numbers have no punctuation: any that follows came from a sentence. */
const bare = (text) => /^[\w-]*/.exec(text)?.[0] ?? "";

/** The game that the address names, if any, and what it says about it. */
export function route() {
  const [path = "", query] = location.hash.split("?");
  const id = /^#\/games\b\/?(.*)/.exec(path)?.[1];
  const given = [...new URLSearchParams(query)].map(([name, value]) => [bare(name), bare(value)]);
  return { game: id === undefined ? id : bare(id), query: new URLSearchParams(given) };
}
