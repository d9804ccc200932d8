// A player's own sheets.

/** @import { Fact, Scene, Sheet } from "./types" */
import { byId, element, reconcile, spans, word } from "./dom.js";

/** @type {(classes: string, facts: Fact[]) => HTMLElement} */
const factList = (classes, facts) =>
  element(
    "dl",
    classes,
    ...facts.map(([label, value]) =>
      element("div", "", element("dt", "", label), element("dd", "", ...spans([value]))),
    ),
  );

/** @param {Sheet} sheet */
const sheetCard = ({ name, vitals, parts }) =>
  element(
    "article",
    "",
    element("h2", "", name),
    factList("vitals", vitals),
    ...parts.flatMap(([title, facts]) => [element("h3", "", title), factList("", facts)]),
  );

/** @param {Scene} scene */
export function drawSheets(scene) {
  const sheets = (scene.own ?? []).flatMap((number) => scene[`sheet${number}`] ?? []);
  reconcile(
    byId("sheets"),
    sheets.length
      ? sheets.map((sheet) => [sheet, () => sheetCard(sheet)])
      : [[null, () => element("p", "dim", word("nobody"))]],
  );
}
