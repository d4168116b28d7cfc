// "Your games": how each stands, and whether it waits for the visitor.

import { titleOf } from "../game/figures.js";
import { h, refresh } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { gameHash } from "../page/links.js";
import { commandButton } from "../page/presses.js";
import { awaitedIn } from "../seats/delegating.js";
import { heldSeats } from "../seats/entry.js";
import { forgetVisit, noteProgress, visits } from "../seats/visits.js";
import { Refused } from "../service/http.js";
import { watchersTokens } from "../service/keyring.js";
import { GameRoutes } from "../service/routes.js";
import { ago, t } from "../words/words.js";

/** @typedef {import("../seats/visits.js").Visit} Visit */

const EVERY = 10_000;

/** @param {Visit} visit */
const mayChange = ({ summary }) => !summary || (summary.status !== "finished" && !summary.imported);

/** @param {Visit["summary"]} summary */
function progress(summary) {
  if (!summary) return null;
  if (summary.status === "lobby") return t("invite.waiting");
  return summary.status === "playing" ? t("round", { round: summary.round }) : t(`status.${summary.status}`);
}

/**
 * @param {Wire.Pack} pack
 * @param {AbortSignal} signal
 */
export function ownGames(pack, signal) {
  const list = h("ul.games", { tabindex: -1 });
  const element = h("section.panel.own", {}, h("h2", {}, t("games.yours")), list);
  /** @type {Map<string, "yours" | "gone" | null>} */
  const news = new Map();

  /** @param {Visit} visit */
  const nameOf = ({ summary, title }) => (summary ? titleOf(pack, summary) : (title ?? t("game.untitled")));

  /**
   * @param {Visit} visit
   * @param {boolean} namesake
   */
  function row(visit, namesake) {
    const { id, summary, copiedIn, visited } = visit;
    const facts = [
      news.get(id) === "gone" ? t("games.gone") : progress(summary),
      summary?.imported && t("imported"),
      copiedIn !== undefined && (copiedIn ? t("games.copy.round", { round: copiedIn }) : t("games.copy")),
      visited > 0 && ago(visited),
      namesake && `#${id.slice(0, 4)}`,
    ];
    const label = t("games.remove", { title: nameOf(visit) });
    const remove = () => {
      forgetVisit(id);
      draw();
    };
    return h(
      "li",
      {},
      h(
        "a",
        { href: gameHash(id), "data-key": id },
        h("strong", {}, nameOf(visit), news.get(id) === "yours" && h("span.turn", {}, t("turn.yours"))),
        h("small", {}, facts.filter(Boolean).join(" · ")),
      ),
      commandButton(
        { class: "tool", "data-key": `remove ${id}`, title: label, "aria-label": label },
        remove,
        icon("close"),
      ),
    );
  }

  function draw() {
    const all = visits();
    const titles = all.map(nameOf);
    const shared = (/** @type {string} */ title) => titles.indexOf(title) !== titles.lastIndexOf(title);
    const ordered = [...all.filter(mayChange), ...all.filter((visit) => !mayChange(visit))];
    refresh(
      list,
      ordered.map((visit) => row(visit, shared(nameOf(visit)))),
    );
    element.hidden = !all.length;
  }

  /** @param {string} id */
  async function look(id) {
    try {
      const views = (await heldSeats(id)).map(({ view }) => view);
      const view = views[0] ?? (await new GameRoutes(id, watchersTokens(id)[0] ?? null).view());
      const awaited = views.some(awaitedIn);
      news.set(id, awaited ? "yours" : null);
      noteProgress(id, view);
    } catch (error) {
      // Without a connection, the row stays as it was.
      if (error instanceof Refused && [401, 403, 404].includes(error.status)) news.set(id, "gone");
    }
  }

  async function poll() {
    const running = visits().filter((visit) => mayChange(visit) && news.get(visit.id) !== "gone");
    if (signal.aborted) return;
    if (!document.hidden) await Promise.all(running.map(({ id }) => look(id)));
    if (signal.aborted) return;
    draw();
    setTimeout(poll, EVERY);
  }

  draw();
  poll();
  return element;
}
