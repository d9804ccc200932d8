// Which part of the table is in sight. Lengths are in centimetres, and the scale is in pixels to each.

/** @import { Point } from "./types" */
/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

const MARGIN = 4;
const CLOSEST_SCALE = 60;
/** At this scale, the letter on an ordinary base is as large as the page's text. */
const SCALE_PER_FONT_PIXEL = 0.55;

/**
 * @param {Point[]} points
 * @returns {Box}
 */
function boxAround(points) {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - MARGIN];
  return { left, top, right: Math.max(...xs) + MARGIN, bottom: Math.max(...ys) + MARGIN };
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  /** Whether the camera picks its own scale, which it does until the viewer moves it. */
  automatic = true;
  /** @type {Point} */
  table = [1, 1];

  /**
   * @param {HTMLElement} frame
   * @param {() => void} moved
   */
  constructor(frame, moved) {
    this.frame = frame;
    this.moved = moved;
  }

  get legibleScale() {
    return SCALE_PER_FONT_PIXEL * Number.parseFloat(getComputedStyle(this.frame).fontSize);
  }

  /** @returns {Box} */
  get sight() {
    const [across, down] = [
      this.frame.clientWidth / this.scale / 2,
      this.frame.clientHeight / this.scale / 2,
    ];
    return { left: this.x - across, top: this.y - down, right: this.x + across, bottom: this.y + down };
  }

  /** @type {(clientX: number, clientY: number) => Point} */
  pointAt(clientX, clientY) {
    const [bounds, { left, top }] = [this.frame.getBoundingClientRect(), this.sight];
    return [left + (clientX - bounds.left) / this.scale, top + (clientY - bounds.top) / this.scale];
  }

  /** @type {(pixelsAcross: number, pixelsDown: number) => void} */
  drag(pixelsAcross, pixelsDown) {
    this.automatic = false;
    this.#go(this.x - pixelsAcross / this.scale, this.y - pixelsDown / this.scale, this.scale);
  }

  /**
   * @param {number} factor
   * @param {Point} [fixed] the point that stays where it is
   */
  zoom(factor, [x, y] = [this.x, this.y]) {
    this.automatic = false;
    const scale = clamp(this.scale * factor, this.#wholeScale, CLOSEST_SCALE);
    const shrink = this.scale / scale;
    this.#go(x + (this.x - x) * shrink, y + (this.y - y) * shrink, scale);
  }

  showWhole() {
    this.zoom(0);
  }

  /**
   * Shows what matters, and as many of the others as stay legible. It holds still if that is in sight already.
   * @param {Point[]} focus
   * @param {Point[]} others
   * @param {boolean} afresh
   */
  follow(focus, others, afresh) {
    const [first = others[0]] = focus;
    if (!first) return this.#go(this.x, this.y, this.automatic ? this.#wholeScale : this.scale);
    const legible = this.legibleScale;
    const shown = [first];
    /** @type {(point: Point, least: number) => void} */
    const admit = (point, least) => {
      if (this.#scaleFor(boxAround([...shown, point])) >= least) shown.push(point);
    };
    for (const point of focus) admit(point, this.automatic ? legible * 0.6 : this.scale);
    if (this.automatic) {
      for (const point of [...others].sort((a, b) => distance(a, first) - distance(b, first)))
        admit(point, legible * 0.7);
    }
    const box = boxAround(shown);
    const scale = this.automatic ? Math.min(this.#scaleFor(box) * 0.92, legible * 1.4) : this.scale;
    const isSettled = !afresh && this.#holds(box) && this.scale > scale * 0.75;
    if (isSettled) this.#go(this.x, this.y, this.scale);
    else this.#go((box.left + box.right) / 2, (box.top + box.bottom) / 2, scale);
  }

  get #wholeScale() {
    return this.#scaleFor({ left: 0, top: 0, right: this.table[0], bottom: this.table[1] });
  }

  /** @param {Box} box */
  #scaleFor({ left, top, right, bottom }) {
    return Math.min(this.frame.clientWidth / (right - left), this.frame.clientHeight / (bottom - top));
  }

  /** @param {Box} box */
  #holds(box) {
    const { left, top, right, bottom } = this.sight;
    const slack = MARGIN / 2;
    const isAcross = box.left + slack >= left && box.right - slack <= right;
    return isAcross && box.top + slack >= top && box.bottom - slack <= bottom;
  }

  /**
   * The table cannot be lost: its edges stay near the frame's.
   * @type {(x: number, y: number, scale: number) => void}
   */
  #go(x, y, scale) {
    if (!this.frame.clientWidth || !this.frame.clientHeight) return;
    this.scale = Math.max(scale, this.#wholeScale);
    /** @type {(centre: number, pixels: number, length: number) => number} */
    const within = (centre, pixels, length) => {
      const half = pixels / this.scale / 2;
      return 2 * half >= length ? (length - 1) / 2 : clamp(centre, half - 2.5, length - half + 1.5);
    };
    this.x = within(x, this.frame.clientWidth, this.table[0]);
    this.y = within(y, this.frame.clientHeight, this.table[1]);
    this.moved();
  }
}
