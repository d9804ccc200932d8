// The controls for each kind of blank in an action's form.

/** @import { Item } from "./dom.js" */
/** @import { Blank, Choice } from "./types" */
import { tableMap } from "./board.js";
import { LARGEST_MESSAGE_BYTES } from "./connection.js";
import { button, element, notify, spoken, word } from "./dom.js";
import { badgeOf } from "./queue.js";

/** @typedef {(blank: Blank, value: string[], typed?: boolean) => void} Fill */

/**
 * A second tap takes a choice back, unless the form cannot do without one.
 * @type {(blank: Blank, value: string) => string[]}
 */
export function toggled({ many, needed, value: now }, value) {
  if (!now.includes(value)) return many ? [...now, value] : [value];
  return needed && !many ? now : now.filter((each) => each !== value);
}

/** @type {(blank: Blank, choice: Choice, fill: Fill) => HTMLElement} */
function choiceButton(blank, { value, label, note, barred, who }, fill) {
  const pick = () => (barred ? notify(barred) : fill(blank, toggled(blank, value)));
  const made = button("choice", pick, label, barred ? spoken(barred) : element("small", "", note));
  const token = blank.kind === "who" && tableMap.placed.find(({ number }) => number === who);
  if (token) made.prepend(badgeOf(token));
  made.dataset.key = `${blank.name}=${value}`;
  made.setAttribute("aria-pressed", String(blank.value.includes(value)));
  made.setAttribute("aria-disabled", String(Boolean(barred)));
  return made;
}

/** @type {(blank: Blank, fill: Fill) => HTMLElement} */
function choiceGroup(blank, fill) {
  const isFlag = blank.kind === "flag";
  const choices = isFlag
    ? [{ value: "yes", label: blank.label, note: "", barred: "", who: null }]
    : [...blank.choices].sort((a, b) => Number(Boolean(a.barred)) - Number(Boolean(b.barred)));
  const picked = isFlag ? { ...blank, needed: false } : blank;
  const group = element(
    "div",
    `choices of-${blank.kind}`,
    ...choices.map((choice) => choiceButton(picked, choice, fill)),
  );
  group.setAttribute("role", "group");
  group.setAttribute("aria-label", blank.label);
  return group;
}

/** @type {(blank: Blank, fill: Fill) => HTMLElement} */
function typedField(blank, fill) {
  const input =
    blank.kind === "prose" ? Object.assign(element("textarea", ""), { rows: 5 }) : element("input", "");
  Object.assign(input, { name: blank.name, autocomplete: "off" });
  input.oninput = () => fill(blank, input.value.trim() ? [input.value] : [], true);
  if (blank.kind === "place") input.placeholder = word("tap_place");
  if (blank.kind === "number")
    Object.assign(input, { type: "number", min: blank.least ?? "", max: blank.most ?? "" });
  return element("label", `field ${blank.kind}`, element("span", "", blank.label), input);
}

/** @param {Uint8Array} bytes a file as Notepad or a spreadsheet may have saved it */
function decoded(bytes) {
  const wide = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  try {
    return new TextDecoder(wide ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * Its value is a text that is pasted, or read from a file.
 * @type {(blank: Blank, fill: Fill) => HTMLElement}
 */
function fileField(blank, fill) {
  const [text, picker] = [element("textarea", ""), Object.assign(element("input", ""), { type: "file" })];
  const changed = () => fill(blank, text.value.trim() ? [text.value] : [], true);
  Object.assign(text, { rows: 4, spellcheck: false, autocapitalize: "off", oninput: changed });
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > LARGEST_MESSAGE_BYTES) return notify(word("too_long"));
    text.value = decoded(new Uint8Array(await file.arrayBuffer()));
    changed();
  };
  picker.setAttribute("aria-label", blank.label);
  return element("label", "field", element("span", "", blank.label), text, picker);
}

/**
 * What is typed in is kept apart from the choices, so that the keyboard stays up as they change.
 * @type {(action: string, blank: Blank, fill: Fill) => Item[]}
 */
export function blankItems(action, blank, fill) {
  const { name, label, kind } = blank;
  /** @type {Item[]} */
  const choices =
    blank.choices.length || kind === "flag" ? [[[action, blank], () => choiceGroup(blank, fill)]] : [];
  if (kind === "flag") return choices;
  if (kind === "file") return [[[action, name, label, kind], () => fileField(blank, fill)]];
  if (kind !== "who" && kind !== "choice")
    return [[[action, name, label, kind], () => typedField(blank, fill)], ...choices];
  return choices.length ? [[[action, name, label], () => element("h3", "", label)], ...choices] : [];
}
