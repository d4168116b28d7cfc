// What the browser remembers between visits. Where storage is refused, it lasts as long as the page.

/** @type {Map<string, string>} */
const fallback = new Map();

/** @typedef {"localStorage" | "sessionStorage"} Shelf */

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @param {Shelf} [shelf]
 * @returns {T}
 */
export function recall(name, otherwise, shelf = "localStorage") {
  try {
    const stored = fallback.get(`${shelf}.${name}`) ?? window[shelf].getItem(`escarmouche.${name}`);
    return JSON.parse(stored ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Shelf} [shelf]
 */
export function remember(name, value, shelf = "localStorage") {
  try {
    window[shelf].setItem(`escarmouche.${name}`, JSON.stringify(value));
  } catch {
    fallback.set(`${shelf}.${name}`, JSON.stringify(value));
  }
}

/** @param {string} name A lasting one. */
export function forget(name) {
  fallback.delete(`localStorage.${name}`);
  try {
    localStorage.removeItem(`escarmouche.${name}`);
  } catch {
    // It was only ever in the fallback.
  }
}

/**
 * The rest of each lasting name that begins so.
 * @param {string} prefix
 */
export function namesFrom(prefix) {
  /**
   * @param {string[]} keys
   * @param {string} start
   */
  const rests = (keys, start) =>
    keys.flatMap((key) => (key.startsWith(start) ? [key.slice(start.length)] : []));
  const passing = rests([...fallback.keys()], `localStorage.${prefix}`);
  try {
    return [...new Set([...rests(Object.keys(localStorage), `escarmouche.${prefix}`), ...passing])];
  } catch {
    return passing;
  }
}
