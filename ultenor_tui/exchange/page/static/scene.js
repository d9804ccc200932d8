// Reads the scene that frames.py gives.

/** @import { Combatant, Scene } from "./types" */

/**
 * @param {Scene} scene
 * @param {Iterable<[string, unknown]>} changes a null value removes its key
 */
export function applyChanges(scene, changes) {
  for (const [key, value] of changes) {
    if (value === null) Reflect.deleteProperty(scene, key);
    else Reflect.set(scene, key, value);
  }
}

/**
 * @param {Scene} scene
 * @returns {Combatant[]} in the order of the queue
 */
export function combatantsOf(scene) {
  return (scene.lineup ?? []).flatMap((number) => {
    const who = scene[`who${number}`];
    if (!who) return [];
    const [name, label, initiative, side, size, out, visible] = who;
    return {
      ...{ number, name, label, initiative, side, size, out, visible },
      active: scene.active?.includes(number) ?? false,
      own: scene.own?.includes(number) ?? false,
      pips: scene[`pips${number}`],
      state: scene[`state${number}`] ?? [],
      at: scene[`at${number}`],
    };
  });
}
