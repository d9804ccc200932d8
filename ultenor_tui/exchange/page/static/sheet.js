// A player's own sheets.

/** @import { Item } from "./dom.js" */
/** @import { Fact, Heading, Scene } from "./types" */
import { byId, element, reconcile, spans, word } from "./dom.js";

/** A longer value, such as what a spell does, goes beneath its name. */
const LONGEST_FIGURE = 20;

/** @type {(classes: string, facts: Fact[]) => HTMLElement} */
const factList = (classes, facts) =>
  element(
    "dl",
    classes,
    ...facts.map(([label, value]) =>
      element(
        "div",
        value[0].length > LONGEST_FIGURE ? "told" : "",
        element("dt", "", label),
        element("dd", "", ...spans([value])),
      ),
    ),
  );

/** @type {(heading: Heading, facts: Fact[][]) => HTMLElement} */
const sheetCard = ({ name, vitals, parts }, facts) =>
  element(
    "article",
    "",
    element("h2", "", name),
    factList("vitals", vitals),
    ...parts.flatMap((title, place) => [element("h3", "", title), factList("", facts[place] ?? [])]),
  );

/** @param {Scene} scene */
export function drawSheets(scene) {
  /** @type {Item[]} */
  const cards = (scene.own ?? []).flatMap((number) => {
    const heading = scene[`sheet${number}`];
    const facts = heading?.parts.map((title) => scene[`part${number} ${title}`] ?? []) ?? [];
    return heading ? [[[heading, facts], () => sheetCard(heading, facts)]] : [];
  });
  reconcile(byId("sheets"), cards.length ? cards : [[null, () => element("p", "dim", word("nobody"))]]);
}
