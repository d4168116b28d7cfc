// "Learn to play": the list of lessons, and the game that ends it.

import { attempt } from "../page/dialogs.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { t } from "../words/words.js";
import { openFirstGame, openLesson, passed } from "./course.js";
import { LESSONS } from "./lessons.js";

export function courseScreen() {
  const done = passed();
  const next = LESSONS.find(({ id }) => !done.includes(id))?.id ?? "game";

  /**
   * @param {(typeof LESSONS)[number]["id"] | "game"} id
   * @param {import("../page/icons.js").IconName} sign
   * @param {() => Promise<string>} open
   */
  function door(id, sign, open) {
    const click = attempt(async () => location.assign(await open()));
    const words = h("span", {}, h("strong", {}, t(`lesson.${id}`)), h("small", {}, t(`lesson.${id}.about`)));
    const state = done.includes(id) ? h("b.passed", {}, icon("check"), t("learn.passed")) : icon("next");
    return h(
      "li",
      {},
      h("button.door", { class: id === next ? "primary" : null, click }, icon(sign), words, state),
    );
  }

  return h(
    "section.stack.course",
    {},
    h("h1", {}, t("learn")),
    h("p", {}, t("learn.intro")),
    h(
      "ol.stack",
      {},
      LESSONS.map((lesson) => door(lesson.id, lesson.sign, () => openLesson(lesson))),
      door("game", "strike", openFirstGame),
    ),
    h("a", { href: "#/" }, t("lobby")),
  );
}

/** The way there from the lobby. */
export const courseDoor = () =>
  h(
    "a.button.door",
    { href: "#/learn" },
    icon("help"),
    h("span", {}, h("strong", {}, t("learn")), h("small", {}, t("learn.help"))),
    icon("next"),
  );
