// The order of turns, with the tests that are owed.

/** @import { Combatant, Run, Scene } from "./types" */
import { byId, classesOf, element, reconcile, spans, spoken, word } from "./dom.js";

/** @param {Combatant} who as on its token */
export function badgeOf(who) {
  const badge = element("span", `badge ${who.side}`, who.label);
  badge.setAttribute("aria-hidden", "true");
  return badge;
}

/** @param {Combatant} who */
function queueRow(who) {
  const { active, own, out, pips } = who;
  const counters = element("span", "pips", ...spans(pips ? [pips[0]] : []));
  counters.setAttribute("aria-hidden", "true");
  const row = element(
    "li",
    classesOf({ active, own, out, unseen: !who.visible }),
    element("span", "initiative", String(who.initiative ?? "")),
    badgeOf(who),
    element("span", "name", who.name),
    counters,
    element("span", "state parted", ...spans(who.state)),
    spoken([word(who.side), pips?.[1], who.at?.join(", ")].filter(Boolean).join("; ")),
  );
  if (active) row.setAttribute("aria-current", "true");
  return row;
}

/** @type {(holder: HTMLElement, lines: Run[][], classes: string) => void} */
function listRuns(holder, lines, classes) {
  reconcile(
    holder,
    lines.map((runs) => [runs, () => element("li", classes, ...spans(runs))]),
  );
}

let shownTurn = "";

/**
 * @param {Scene} scene
 * @param {Combatant[]} everyone
 */
export function drawQueue(scene, everyone) {
  reconcile(
    byId("queue"),
    everyone.map((who) => [who, () => queueRow(who)]),
  );
  listRuns(byId("details"), scene.details ?? [], "");
  listRuns(byId("due"), scene.due ?? [], "parted");
  byId("due-title").hidden = !scene.due?.length;
  const turn = String(scene.active);
  if (turn !== shownTurn) showWhoseTurn();
  shownTurn = turn;
}

/** Those who come next matter more than those who have played. */
export function showWhoseTurn() {
  const queue = byId("queue");
  const row = queue.querySelector(".active");
  if (row instanceof HTMLElement) queue.scrollTo(row.offsetLeft - 28, row.offsetTop - queue.clientHeight / 4);
}
