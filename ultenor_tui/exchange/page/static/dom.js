// Small tools for the document. Text only ever enters it as text nodes.

/** @import { Run } from "./types" */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found;
}

/** What documents.py put in the page. */
export const embedded = JSON.parse(byId("data").textContent ?? "");

/** @param {string} key one of those in labels.py */
export function word(key) {
  const found = embedded.words[key];
  if (typeof found !== "string") throw new Error(`The page has no word for ${key}`);
  return found;
}

/**
 * French sets some signs off with a space, at which a line must not break.
 * @param {string} text
 */
export const glued = (text) => text.replace(/(«) | (?=[»:;!?])/g, "$1\u00a0");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  made.append(...children);
  return made;
}

/**
 * @param {string} classes
 * @param {() => void} pressed
 * @param {...(Node | string)} children
 */
export function button(classes, pressed, ...children) {
  return Object.assign(element("button", classes, ...children), { type: "button", onclick: pressed });
}

/** @param {Record<string, unknown>} flags */
export const classesOf = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/** @param {string} text for screen readers alone */
export const spoken = (text) => element("span", "spoken", text);

/** @param {string} kind */
export const remark = (kind) => element("small", "remark", word(kind));

/** @param {Run[]} runs */
export function spans(runs) {
  return runs
    .filter(([text]) => text)
    .map(([text, ink]) => element("span", ink, glued(text), ...(ink === "secret" ? [" ", remark(ink)] : [])));
}

/**
 * Screen readers say a live region again whenever it is written, even with the same text.
 * @param {HTMLElement} holder
 * @param {string} text
 */
export function setText(holder, text) {
  if (holder.textContent !== text) holder.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** @typedef {[data: unknown, draw: () => Element]} Item */

/**
 * Gives a parent these children, keeping each whose data is unchanged. So a step that arrives takes away
 * neither a finger's target, nor half-typed text, nor a screen reader's place.
 * @param {Element} parent
 * @param {Item[]} items
 */
export function reconcile(parent, items) {
  const focus = parent.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  const unused = new Map([...parent.children].map((child) => [drawnFrom.get(child), child]));
  const wanted = items.map(([data, draw]) => {
    const signature = JSON.stringify(data);
    const child = unused.get(signature) ?? draw();
    unused.delete(signature);
    drawnFrom.set(child, signature);
    return child;
  });
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, place) => {
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
  });
  const again = focus && parent.querySelector(`[data-key="${CSS.escape(focus)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

const NOTICE_MILLISECONDS = 6000;
let noticeTimer = 0;

/** @param {string} text shown for a while */
export function notify(text) {
  clearTimeout(noticeTimer);
  byId("notice").textContent = text;
  noticeTimer = setTimeout(() => byId("notice").replaceChildren(), NOTICE_MILLISECONDS);
}

/**
 * Makes a button open and close something that a small screen keeps folded.
 * @param {HTMLElement} control
 * @param {HTMLElement} folded
 */
export function unfolds(control, folded) {
  control.onclick = () => control.setAttribute("aria-expanded", String(folded.classList.toggle("unfolded")));
}
