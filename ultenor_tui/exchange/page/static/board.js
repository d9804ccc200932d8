// The one renderer: a replay, a phone and the television all draw a scene with it.

/** @import { Scene } from "./types" */
import { byId, setText, unfolds } from "./dom.js";
import { TableMap } from "./map.js";
import { drawQueue, showWhoseTurn } from "./queue.js";
import { combatantsOf } from "./scene.js";

export const tableMap = new TableMap();

const queuePane = byId("queue-pane");
/** Only a map is worth folding the queue for. */
const foldQueue = () =>
  queuePane.classList.toggle("strip", !queuePane.matches(".unfolded, .mapless #queue-pane"));

unfolds(byId("unfold-queue"), queuePane);
byId("unfold-queue").addEventListener("click", foldQueue);
new ResizeObserver(showWhoseTurn).observe(byId("queue"));

/** @param {Scene} scene */
export function drawBoard(scene) {
  const everyone = combatantsOf(scene);
  setText(byId("headline"), scene.headline ?? "");
  tableMap.draw(scene, everyone);
  foldQueue();
  drawQueue(scene, everyone);
}
