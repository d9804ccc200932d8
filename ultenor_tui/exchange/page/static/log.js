// The log, a list item to a step.

/** @import { Line, Run } from "./types" */
import { element, glued, remark } from "./dom.js";

/** @typedef {(text: string) => boolean[]} Highlighter says of each UTF-16 unit whether it is to be marked */

const REMARKS = ["retracted", "secret", "partly-secret"];

/** @param {Line} line */
export const textOf = ([, runs]) => runs.map(([text]) => text).join("");

/** @type {(line: Line, ...wanted: string[]) => boolean} */
export const isOfKind = ([kinds], ...wanted) => kinds.split(" ").some((kind) => wanted.includes(kind));

/** @type {(run: Run, marked: boolean[]) => HTMLElement} */
function markedRun([words, ink], marked) {
  const [span, text] = [element("span", ink), glued(words)];
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (end < text.length && marked[end] === marked[start]) continue;
    span.append(marked[start] ? element("mark", "", text.slice(start, end)) : text.slice(start, end));
    start = end;
  }
  return span;
}

/**
 * @param {Line} line
 * @param {Highlighter} [highlighter]
 */
export function drawLine(line, highlighter) {
  const [kinds, runs] = line;
  const marked = highlighter?.(textOf(line)) ?? [];
  return element(
    "p",
    `line ${kinds}`,
    ...runs.map((run) => markedRun(run, marked.splice(0, run[0].length))),
    ...REMARKS.filter((kind) => isOfKind(line, kind)).flatMap((kind) => [" ", remark(kind)]),
  );
}

export class Log {
  /** @type {Highlighter | undefined} */
  highlighter;
  #isAtEnd = true;

  /**
   * @param {HTMLElement} list
   * @param {(step: Element, place: number) => void} chosen
   */
  constructor(list, chosen) {
    this.list = list;
    let height = 0;
    list.onscroll = () => {
      // A change of size scrolls too, and must not pass for the reader's wish.
      if (list.clientHeight !== height) return;
      const newest = list.lastElementChild;
      this.#isAtEnd = !(newest instanceof HTMLElement) || newest.offsetTop < list.scrollTop + height;
    };
    new ResizeObserver(() => {
      height = list.clientHeight;
      this.#keepUp();
    }).observe(list);
    list.onclick = ({ target }) => {
      const step = target instanceof Element && target.closest("li");
      if (step && getSelection()?.isCollapsed) chosen(step, [...list.children].indexOf(step));
    };
  }

  get length() {
    return this.list.childElementCount;
  }

  /**
   * Keeps that many steps, and adds these. Whoever has scrolled back is left where they are.
   * @param {number} kept
   * @param {Line[][]} steps
   */
  splice(kept, steps) {
    for (let extra = this.length - kept; extra > 0; extra--) this.list.lastElementChild?.remove();
    const added = document.createDocumentFragment();
    for (const lines of steps)
      added.append(element("li", "", ...lines.map((line) => drawLine(line, this.highlighter))));
    this.list.append(added);
    this.#keepUp();
  }

  showEnd() {
    this.#isAtEnd = true;
    this.#keepUp();
  }

  #keepUp() {
    // A step with a long working shows its last sentence first.
    const newest = [...(this.list.lastElementChild?.querySelectorAll("p:not(.working)") ?? [])].pop();
    if (this.#isAtEnd && newest instanceof HTMLElement) this.list.scrollTop = newest.offsetTop;
  }
}
