"use strict";
// Reads back what frames.py packed.

const byId = (id) => document.getElementById(id);
const { pool, frames, landmarks, rounds, luck, spelling } = JSON.parse(byId("data").textContent);
const last = frames.length - 1;
const CHECKPOINT_EVERY = 200;
const checkpoints = [];

function applyFrame(scene, [changes = []]) {
  for (let i = 0; i < changes.length; i += 2) scene.set(pool[changes[i]], pool[changes[i + 1]]);
}

function sceneAt(position) {
  const nearest = Math.floor(position / CHECKPOINT_EVERY);
  const scene = new Map(checkpoints[nearest]);
  for (let at = nearest * CHECKPOINT_EVERY + 1; at <= position; at++) applyFrame(scene, frames[at]);
  return scene;
}

function linesAt(position) {
  return (frames[position][1] ?? []).map((place) => {
    const [classes, ...runs] = pool[place];
    return { classes, runs: runs.map((run) => pool[run]) };
  });
}

function textAt(position) {
  return linesAt(position).map(({ runs }) => runs.map(([text]) => text).join("")).join("\n");
}

function combatant(scene, number) {
  const [name, label, initiative, side, size, out, visible] = scene.get(`who${number}`);
  const active = scene.get("active").includes(number);
  const classes = [active && "active", out && "out", !visible && "unseen"].filter(Boolean).join(" ");
  const [pips, state, at] = ["pips", "state", "at"].map((key) => scene.get(key + number));
  return { number, name, label, initiative, side, size, classes, pips, state, at };
}

// The corners of all the ground on which anyone ever stands.
const action = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
{
  const scene = new Map();
  frames.forEach((frame, position) => {
    applyFrame(scene, frame);
    if (position % CHECKPOINT_EVERY === 0) checkpoints.push(new Map(scene));
    (frame[0] ?? []).forEach((key, i, changes) => {
      const at = i % 2 === 0 && pool[key].startsWith("at") && pool[changes[i + 1]];
      if (!at) return;
      action.left = Math.min(action.left, at[0]);
      action.right = Math.max(action.right, at[0]);
      action.top = Math.min(action.top, at[1]);
      action.bottom = Math.max(action.bottom, at[1]);
    });
  });
}
