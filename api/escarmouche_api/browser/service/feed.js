import { language } from "../words/words.js";
import { Refused } from "./http.js";

/**
 * @typedef {object} Follower
 * @property {() => { seq: number, commit: string }} cursor
 * @property {(update: Wire.Update) => void} update
 * @property {() => void} restart The service's history is not the one that we hold.
 * @property {(connected: boolean) => void} connection
 * @property {(reason: Refused) => void} refused
 */

/** The service sends a heartbeat every 15 seconds, so a socket this silent is dead. */
const SILENCE = 40_000;
const FINAL = [4401, 4403, 4404];

/**
 * Follow a game from the follower's cursor, reconnecting until `signal` aborts.
 * @param {import("./routes.js").GameRoutes} routes
 * @param {Follower} follower
 * @param {AbortSignal} signal
 */
export function follow({ path, token }, follower, signal) {
  let failures = 0;
  let timer = 0;
  let hangUp = () => {};

  function connect() {
    hangUp();
    const { seq, commit } = follower.cursor();
    const query = new URLSearchParams({ after: String(seq), commit, narrate: language(), standings: "1" });
    if (token) query.set("auth", "1");
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}/live?${query}`);
    /** @type {Partial<Wire.Problem>} */
    let problem = {};
    hangUp = () => {
      clearTimeout(timer);
      socket.onmessage = socket.onclose = null;
      // Closing a socket that is still connecting is reported as an error.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    };
    timer = setTimeout(retry, SILENCE);
    socket.onopen = () => {
      if (token) socket.send(JSON.stringify({ type: "authenticate", token }));
      socket.send(JSON.stringify({ type: "ping" }));
    };
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.type === "error") {
        problem = frame;
        return;
      }
      clearTimeout(timer);
      timer = setTimeout(retry, SILENCE);
      failures = 0;
      follower.connection(true);
      if (frame.type === "update") follower.update(frame);
      else if (frame.type === "snapshot") follower.restart();
    };
    socket.onclose = ({ code }) => {
      if (!FINAL.includes(code)) return retry();
      hangUp();
      follower.refused(new Refused(code - 4000, problem));
    };
  }

  function retry() {
    hangUp();
    follower.connection(false);
    timer = setTimeout(connect, Math.min(5000, 400 * 1.6 ** failures++) * (0.7 + Math.random() * 0.6));
  }

  if (signal.aborted) return;
  signal.addEventListener("abort", () => hangUp());
  addEventListener("online", () => failures && connect(), { signal });
  connect();
}
