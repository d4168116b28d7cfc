import { language, t } from "../words/words.js";

/** An error that the service answered, with its own words for it. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {Partial<Wire.Problem>} problem
   */
  constructor(status, problem) {
    super(problem.detail ?? t("error.status", { status }));
    this.status = status;
    this.code = problem.code;
    this.problem = problem;
  }
}

/**
 * @typedef {object} Call
 * @property {string | null} [token]
 * @property {"DELETE"} [method] Otherwise a GET, or with a body a POST.
 * @property {unknown} [json]
 * @property {Blob} [file]
 * @property {boolean} [once] Send an idempotency key, so that a retry makes no second game or seat.
 * @property {AbortSignal} [signal]
 */

const PAUSES = [300, 1000, 2500];

let skew = 0;

/** The time by the service's clock, which deadlines go by and a visitor's may be far from. */
export const serviceTime = () => Date.now() + skew;

/** Not `crypto.randomUUID`, which is missing when a friend's service is reached by plain HTTP. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Every request is safe to repeat, so one that is lost or finds the service busy is sent again.
 * @param {string} path
 * @param {Call} [call]
 */
export async function request(path, { token, method, json, file, once, signal } = {}) {
  const headers = new Headers({ "Accept-Language": language() });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (once) headers.set("Idempotency-Key", randomKey());
  if (json !== undefined) headers.set("Content-Type", "application/json");
  const body = file ?? (json === undefined ? null : JSON.stringify(json));
  for (let failures = 0; ; failures++) {
    const answer = await fetch(path, {
      method: method ?? (body ? "POST" : "GET"),
      headers,
      body,
      signal,
    }).catch(() => null);
    signal?.throwIfAborted();
    const drift = Date.parse(answer?.headers.get("Date") ?? "") - Date.now();
    if (answer?.ok && !Number.isNaN(drift)) skew = Math.abs(drift) > 3000 ? drift : 0;
    if (answer?.ok) return answer;
    const pause = PAUSES[failures];
    if (pause && (!answer || answer.status === 503)) await new Promise((wake) => setTimeout(wake, pause));
    else if (answer) throw new Refused(answer.status, await answer.json().catch(() => ({})));
    else throw new Error(t("error.unreachable"));
  }
}

/**
 * @template T
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<T>}
 */
export async function ask(path, call) {
  return (await request(path, call)).json();
}
