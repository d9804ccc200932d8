// The one renderer: a replay, a phone and the television all draw a scene with it.

/** @import { Scene } from "./types" */
import { byId, setText, unfolds } from "./dom.js";
import { TableMap } from "./map.js";
import { drawQueue, showWhoseTurn } from "./queue.js";
import { combatantsOf } from "./scene.js";

export const tableMap = new TableMap();

unfolds(byId("unfold-queue"), byId("queue-pane"));
new ResizeObserver(showWhoseTurn).observe(byId("queue"));

/** @param {Scene} scene */
export function drawBoard(scene) {
  const everyone = combatantsOf(scene);
  setText(byId("headline"), scene.headline ?? "");
  tableMap.draw(scene, everyone);
  drawQueue(scene, everyone);
}
