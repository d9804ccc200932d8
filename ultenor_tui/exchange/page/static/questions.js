// The question that waits for this player: a choice, or dice.

/** @import { Connection } from "./connection.js" */
/** @import { Question } from "./types" */
import { button, byId, element, reconcile, word } from "./dom.js";
import { carryOut } from "./form.js";

/** @typedef {(answer: string | null) => void} Answer */

/**
 * A phone's own number pad has no space to part the faces, and would cover the question.
 * @type {(dice: string, answer: Answer) => HTMLElement}
 */
function dicePad(dice, answer) {
  const input = Object.assign(element("input", ""), {
    inputMode: "none",
    autocomplete: "off",
    placeholder: dice,
  });
  /** @type {(label: string, change: (typed: string) => string) => HTMLElement} */
  const key = (label, change) =>
    button(
      "",
      () => {
        input.value = change(input.value);
      },
      label,
    );
  const erase = key("⌫", (typed) => typed.slice(0, -1));
  const space = key(word("next_die"), (typed) => `${typed.trim()} `);
  erase.setAttribute("aria-label", word("erase"));
  space.className = "small";
  input.setAttribute("aria-label", `${word("own_dice")}: ${dice}`);
  const digits = [..."1234567890"].map((digit) => key(digit, (typed) => typed + digit));
  const pad = element(
    "form",
    "pad",
    input,
    element("button", "primary", word("confirm")),
    ...[...digits.slice(0, 5), erase, ...digits.slice(5), space],
  );
  pad.onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) answer(input.value.trim());
  };
  return pad;
}

/** @type {(question: Question, connection: Connection) => HTMLElement} */
function questionCard({ id, prompt, details, cancel, choices, dice = "", typed }, connection) {
  let isSending = false;
  /** @param {object} request */
  async function send(request) {
    if (isSending) return;
    isSending = true;
    await carryOut(connection, { ...request, question: id });
    isSending = false;
  }
  /** @type {Answer} */
  const answer = (value) => send({ type: "answer", answer: value });
  const answers = choices
    ? choices.map(({ value, label, usual }) => button(usual ? "primary" : "", () => answer(value), label))
    : [
        button(
          typed ? "" : "primary",
          () => answer(null),
          typed ? word("roll_for_me") : `${word("roll")} ${dice}`,
        ),
      ];
  if (cancel) answers.push(button("", () => send({ type: "cancel" }), word("cancel")));
  return element(
    "div",
    "",
    Object.assign(element("h2", "", prompt), { tabIndex: -1 }),
    ...details.map((text) => element("p", "dim", text)),
    ...(typed ? [dicePad(dice, answer)] : []),
    element("div", "answers", ...answers),
  );
}

/**
 * @param {Question | undefined} question
 * @param {Connection} connection
 * @returns {HTMLElement | null} its heading, if it has only just been put
 */
export function drawQuestion(question, connection) {
  const holder = byId("question");
  const before = holder.firstElementChild;
  reconcile(holder, question ? [[question, () => questionCard(question, connection)]] : []);
  return holder.firstElementChild === before ? null : holder.querySelector("h2");
}
