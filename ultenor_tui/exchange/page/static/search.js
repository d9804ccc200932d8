// Finds text in a replay, whatever its case, accents and spaces.

/** @import { Highlighter } from "./log.js" */
import { film, linesAt } from "./film.js";
import { textOf } from "./log.js";

// As `fold` in core/text/spelling.py, whose tables these are.
const IGNORED = new RegExp(film.spelling.ignored, "g");
/** @param {string} text */
const plainer = (text) => text.replace(/[^ -_a-~]/g, (sign) => film.spelling.lookalikes[sign] ?? sign);
/** @param {string} text */
export const folded = (text) =>
  plainer(plainer(text).normalize("NFKD").toLowerCase().replace(IGNORED, "")).replace(/[\s"]/g, "");

/** @type {string[] | undefined} */
let foldedSteps;

/** @param {string} wanted already folded */
export function stepsHolding(wanted) {
  foldedSteps ??= film.frames.map((_, position) => linesAt(position).map(textOf).map(folded).join("\n"));
  return foldedSteps.flatMap((text, position) => (text.includes(wanted) ? [position] : []));
}

/**
 * @param {string} wanted already folded
 * @returns {Highlighter}
 */
export function highlighterOf(wanted) {
  return (text) => {
    if (!folded(text).includes(wanted)) return [];
    // Folding changes lengths, so each folded unit remembers the span of the text that it came from.
    /** @type {[start: number, end: number][]} */
    const origins = [];
    let [plain, start] = ["", 0];
    for (const character of text) {
      plain += folded(character);
      while (origins.length < plain.length) origins.push([start, start + character.length]);
      start += character.length;
    }
    const marked = Array(text.length).fill(false);
    for (let at = plain.indexOf(wanted); at >= 0; at = plain.indexOf(wanted, at + wanted.length)) {
      marked.fill(true, origins[at]?.[0], origins[at + wanted.length - 1]?.[1]);
    }
    return marked;
  };
}
