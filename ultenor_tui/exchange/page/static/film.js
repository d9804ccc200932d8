// Reads back what export/film.py packed.

/** @import { Film, Line, Run, Scene } from "./types" */
import { embedded } from "./dom.js";
import { applyChanges } from "./scene.js";

/** @type {Film} */
export const film = embedded;
export const lastStep = film.frames.length - 1;

const CHECKPOINT_EVERY = 200;
/** @type {Scene[]} */
const checkpoints = [];

/** @type {(scene: Scene, position: number) => void} */
function applyFrame(scene, position) {
  const parts = (film.frames[position]?.[0] ?? []).map((place) => film.pool[place]);
  applyChanges(
    scene,
    Array.from({ length: parts.length / 2 }, (_, pair) => [String(parts[2 * pair]), parts[2 * pair + 1]]),
  );
}

for (let position = 0, scene = {}; position <= lastStep; position++) {
  applyFrame(scene, position);
  if (position % CHECKPOINT_EVERY === 0) checkpoints.push({ ...scene });
}

/** @param {number} position */
export function sceneAt(position) {
  const nearest = Math.floor(position / CHECKPOINT_EVERY);
  const scene = { ...checkpoints[nearest] };
  for (let at = nearest * CHECKPOINT_EVERY + 1; at <= position; at++) applyFrame(scene, at);
  return scene;
}

/**
 * @param {number} position
 * @returns {Line[]}
 */
export function linesAt(position) {
  return (film.frames[position]?.[1] ?? []).map((place) => {
    const [kinds, ...runs] = /** @type {[string, ...number[]]} */ (film.pool[place]);
    return [kinds, runs.map((run) => /** @type {Run} */ (film.pool[run]))];
  });
}
