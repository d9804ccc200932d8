// Drag, pinch, wheel, tap and keys on the map.

/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./types" */
import { distance } from "./camera.js";

const TAP_PIXELS = 8;
const KEY_PIXELS = 60;
export const ZOOM_STEP = 1.4;
/** @type {Record<string, Point>} */
const PANNING_KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {Camera} camera
 * @param {(point: Point) => void} tapped
 */
export function listenForGestures(camera, tapped) {
  const { frame } = camera;
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let isTap = false;

  function grip() {
    const [a = [0, 0], b = a] = fingers.values();
    return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, spread: distance(a, b) };
  }

  frame.onpointerdown = (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    isTap = fingers.size === 1;
  };
  frame.onpointermove = (event) => {
    const was = fingers.get(event.pointerId);
    if (!was || (isTap && distance(was, [event.clientX, event.clientY]) < TAP_PIXELS)) return;
    isTap = false;
    const before = grip();
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    const now = grip();
    camera.drag(now.x - before.x, now.y - before.y);
    if (before.spread && now.spread) camera.zoom(now.spread / before.spread, camera.pointAt(now.x, now.y));
  };
  frame.onpointerup = (event) => {
    if (fingers.delete(event.pointerId) && isTap) tapped(camera.pointAt(event.clientX, event.clientY));
  };
  frame.onpointercancel = (event) => fingers.delete(event.pointerId);
  frame.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as a wheel with Ctrl, in far smaller steps.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      camera.zoom(Math.exp(-pixels / 400), camera.pointAt(event.clientX, event.clientY));
    },
    { passive: false },
  );
  // With Shift, since the replay steps with the plain arrows.
  document.addEventListener("keydown", (event) => {
    const way = PANNING_KEYS[event.key];
    if (!way || !event.shiftKey || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    camera.drag(way[0] * KEY_PIXELS, way[1] * KEY_PIXELS);
  });
}
