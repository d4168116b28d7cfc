import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { t } from "../words/words.js";
import { FRAME } from "./ground.js";

const CLOSEST = 6;

/** @param {Camera} camera */
export function zoomControls(camera) {
  /**
   * @param {"plus" | "minus" | "whole"} name
   * @param {number} factor
   */
  const button = (name, factor) => {
    const label = t(`zoom.${name}`);
    return h(
      "button.tool",
      { class: name, title: label, "aria-label": label, click: () => camera.magnify(factor) },
      icon(name),
    );
  };
  return h("div.zoom", {}, button("plus", 1.5), button("minus", 1 / 1.5), button("whole", 0));
}

/** Which part of the table its stacked drawings show. */
export class Camera {
  #width = 90;
  #depth = 90;
  #centre = { x: 45, y: 45 };
  zoom = 1;

  /**
   * @param {HTMLElement} frame
   * @param {[SVGSVGElement, ...SVGSVGElement[]]} drawings
   */
  constructor(frame, drawings) {
    this.frame = frame;
    this.drawings = drawings;
  }

  /** @param {Wire.Battlefield} table */
  lay({ width, depth }) {
    this.#width = width;
    this.#depth = depth;
    this.frame.style.setProperty("--ratio", String((width + 2 * FRAME) / (depth + 2 * FRAME)));
    this.look(this.#centre, 1);
  }

  /**
   * @param {Wire.Point} centre
   * @param {number} [zoom]
   */
  look(centre, zoom = this.zoom) {
    this.zoom = Math.max(1, Math.min(CLOSEST, zoom));
    const width = (this.#width + 2 * FRAME) / this.zoom;
    const height = (this.#depth + 2 * FRAME) / this.zoom;
    const x = Math.max(width / 2 - FRAME, Math.min(this.#width + FRAME - width / 2, centre.x));
    const y = Math.max(height / 2 - FRAME, Math.min(this.#depth + FRAME - height / 2, centre.y));
    this.#centre = { x, y };
    for (const drawing of this.drawings) {
      drawing.setAttribute("viewBox", `${x - width / 2} ${-y - height / 2} ${width} ${height}`);
    }
    this.frame.classList.toggle("zoomed", this.zoom > 1);
  }

  /**
   * @param {number} factor
   * @param {Wire.Point} [fixed] The point that stays where it is on the screen.
   */
  magnify(factor, fixed = this.#centre) {
    const zoom = Math.max(1, Math.min(CLOSEST, this.zoom * factor));
    const share = this.zoom / zoom;
    const { x, y } = this.#centre;
    this.look({ x: fixed.x + (x - fixed.x) * share, y: fixed.y + (y - fixed.y) * share }, zoom);
  }

  /**
   * @param {number} right Pixels.
   * @param {number} down Pixels.
   */
  drag(right, down) {
    const { scale } = this;
    this.look({ x: this.#centre.x - right / scale, y: this.#centre.y + down / scale });
  }

  /**
   * Bring a point into the picture, if it is not well inside it already.
   * @param {Wire.Point} at
   */
  reveal(at) {
    const outside =
      Math.abs(at.x - this.#centre.x) > (0.42 * this.#width) / this.zoom ||
      Math.abs(at.y - this.#centre.y) > (0.42 * this.#depth) / this.zoom;
    if (outside && this.zoom > 1) this.look(at);
  }

  /** Pixels to the centimetre. */
  get scale() {
    return this.drawings[0].getScreenCTM()?.a || 1;
  }

  /**
   * The point of the table under a pointer, to the millimetre.
   * @param {{ clientX: number, clientY: number }} pointer
   */
  under({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.drawings[0].getScreenCTM()?.inverse(),
    );
    return this.onTable({ x, y: -y });
  }

  /** @param {Wire.Point} at */
  onTable({ x, y }) {
    return {
      x: Math.round(Math.max(0, Math.min(this.#width, x)) * 10) / 10,
      y: Math.round(Math.max(0, Math.min(this.#depth, y)) * 10) / 10,
    };
  }
}
