import { language, setLanguage, t } from "../words/words.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { recall, remember } from "./memory.js";

/** The system's scheme holds until the visitor picks one. */
export function applyTheme() {
  const theme = recall("theme", "");
  if (theme) document.documentElement.dataset.theme = theme;
}

/** @param {() => void} redraw */
export function preferences(redraw) {
  const other = language() === "en" ? "fr" : "en";
  const name = { en: "English", fr: "Français" }[other];

  function translate() {
    setLanguage(other);
    redraw();
  }

  function turnLights() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    remember("theme", recall("theme", system) === "dark" ? "light" : "dark");
    applyTheme();
  }

  return [
    h(
      "button.tool",
      {
        "data-key": "language",
        lang: other,
        title: name,
        "aria-label": `${other.toUpperCase()}, ${name}`,
        click: translate,
      },
      other.toUpperCase(),
    ),
    h(
      "button.tool",
      { "data-key": "theme", title: t("theme"), "aria-label": t("theme"), click: turnLights },
      icon("theme"),
    ),
  ];
}
