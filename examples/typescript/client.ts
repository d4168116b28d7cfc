// A client of the service. Every request and answer is typed by the contract.

import jsonPatch from "fast-json-patch";
import createClient from "openapi-fetch";
import WebSocket from "ws";
import type { components, paths } from "./contract.js";

export type Schemas = components["schemas"];
export type View = Schemas["View"];
export type Update = Schemas["Update"];

const ATTEMPTS = 8;
const FATAL_CLOSES = [4400, 4401, 4403, 4404];

const pause = (seconds: number) => new Promise((resume) => setTimeout(resume, seconds * 1000));

/** Repeating a request is safe as long as it bears an idempotency key. */
async function fetchPatiently(request: Request): Promise<Response> {
  for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
    const response = await fetch(request.clone()).catch(() => undefined);
    if (response && response.status !== 429 && response.status !== 503) return response;
    await pause(Number(response?.headers.get("Retry-After")) || 0.1 * attempt);
  }
  return fetch(request);
}

export function connect(baseUrl: string, token?: string) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  return createClient<paths>({ baseUrl, headers, fetch: fetchPatiently });
}

/** The body of a good answer. Anything else is a problem, whose `detail` says what to do. */
export async function answer<T>(call: Promise<{ data?: T; error?: Schemas["Problem"] }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(error?.detail ?? "The service gave no answer.");
  return data;
}

/** Follows a game from its first event to its result, resuming from its cursor if the connection drops. */
export function follow(baseUrl: string, id: string, onUpdate: (update: Update) => void): Promise<View> {
  let view = {} as View;
  let cursor = "after=0";

  return new Promise((resolve, reject) => {
    const open = (attempt: number) => {
      const socket = new WebSocket(`${baseUrl.replace(/^http/, "ws")}/v1/games/${id}/live?narrate=en&${cursor}`);
      socket.on("message", (text) => {
        attempt = 0;
        const frame: Schemas["ServiceFrame"] = JSON.parse(text.toString());
        if (frame.type === "snapshot") {
          view = frame.view;
        } else if (frame.type === "update") {
          view = jsonPatch.applyPatch(view, frame.patch as jsonPatch.Operation[]).newDocument;
          onUpdate(frame);
        } else {
          return; // A heartbeat, or a frame of a later release.
        }
        cursor = `after=${frame.seq}&commit=${frame.commit}`;
        if (view.status === "finished") socket.close();
      });
      socket.on("error", () => {}); // "close" follows.
      socket.on("close", (code) => {
        if (view.status === "finished") resolve(view);
        else if (FATAL_CLOSES.includes(code) || attempt >= ATTEMPTS) reject(new Error(`The feed closed: ${code}`));
        else pause(0.1 * 2 ** attempt).then(() => open(attempt + 1));
      });
    };
    open(0);
  });
}
