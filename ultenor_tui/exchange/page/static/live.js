// A live table, on a player's phone or on the television: the board, fed from the socket.

/** @import { Combatant, Line, News, Offer, Scene, ViewMessage } from "./types" */
import { drawBoard } from "./board.js";
import { Connection } from "./connection.js";
import { button, byId, element, embedded, notify, reconcile, setText, spans, word } from "./dom.js";
import { ActionForm } from "./form.js";
import { drawLine, isOfKind, Log, textOf } from "./log.js";
import { drawQuestion } from "./questions.js";
import { applyChanges, combatantsOf } from "./scene.js";
import { drawSheets } from "./sheet.js";

const OUTCOME_LINES = 3;
const BUZZ_MILLISECONDS = [150, 80, 150];

/** @type {Scene} */
let scene = {};
/** @type {Line[][]} */
let steps = [];
let hadTheTurn = false;
let openedFrom = "act";
const log = new Log(byId("log"), (step) => step.classList.toggle("opened"));
const connection = new Connection(hear, showTrouble);
const form = new ActionForm(connection, showTask);
const tabs = [...byId("tabs").querySelectorAll("button")];

/** @param {News} news */
function hear(news) {
  if (news.type === "notice") return notify(news.text);
  const wasWatching = scene.seat?.role === "spectator";
  if (news.whole) scene = {};
  applyChanges(scene, Object.entries(news.set));
  const isWatching = scene.seat?.role === "spectator";
  document.documentElement.classList.toggle("television", isWatching);
  if (isWatching !== wasWatching) showTab(isWatching ? "log" : "act");
  if (news.whole) stayAwake();
  document.body.classList.remove("joining");
  showTrouble("", false);
  setText(byId("title"), scene.title ?? "");
  drawBoard(scene);
  drawStory(news);
  drawOffers();
  drawSheets(scene);
  drawTurn();
  if (form.offer && !scene.actions?.some(({ id }) => id === form.offer?.id)) form.close();
  form.refresh();
}

/** Nobody touches the television. Browsers allow this only on the narrator's own machine, or over TLS. */
function stayAwake() {
  if (scene.seat?.role === "spectator") navigator.wakeLock?.request().catch(() => {});
}

/** @type {(trouble: string, isFinal: boolean) => void} */
function showTrouble(trouble, isFinal) {
  setText(byId("trouble"), trouble);
  byId("retry").hidden = !isFinal;
  document.body.classList.toggle("offline", Boolean(trouble));
  // Whoever is sent away is no longer shown the table.
  if (isFinal) document.body.classList.add("joining");
}

/** @param {Line[]} lines */
const sentencesIn = (lines) => lines.filter((line) => !isOfKind(line, "working"));
/** @param {Line[]} lines */
const outcomesIn = (lines) =>
  lines.filter((line) => !isOfKind(line, "working", "turn", "round", "retracted"));

/**
 * A step that lays out a whole fight and begins it is about what follows, and not about who joined.
 * @param {Line[]} lines
 */
function gistOf(lines) {
  const outcomes = outcomesIn(lines);
  const round = lines.findIndex((line) => isOfKind(line, "round"));
  return outcomes.length > OUTCOME_LINES && round >= 0 ? outcomesIn(lines.slice(round)) : outcomes;
}

/** @param {ViewMessage} view */
function drawStory({ whole, log: { drop, add } = { drop: 0, add: [] } }) {
  const kept = whole ? 0 : Math.max(0, steps.length - drop);
  steps = [...steps.slice(0, kept), ...add];
  log.splice(kept, add);
  if (!whole && add.length) byId("announcer").textContent = sentencesIn(add.flat()).map(textOf).join(". ");
  const unsettled = sentencesIn(scene.unsettled ?? []);
  // Beside a question, an older outcome would pass for its cause.
  const past = scene.questions?.length ? [] : [...steps].reverse();
  const latest = past.find((lines) => outcomesIn(lines).length) ?? [];
  /** @type {(id: string, lines: Line[]) => void} */
  const list = (id, lines) =>
    reconcile(
      byId(id),
      lines.map((line) => [line, () => drawLine(line)]),
    );
  if (!whole && !form.isSending) pointOutSpeech(add.flat());
  list("unsettled", unsettled);
  list("outcome", (unsettled.length ? unsettled : gistOf(latest)).slice(0, OUTCOME_LINES));
}

/**
 * A whisper must not go by unseen behind a sheet or a form, nor under the next outcome.
 * @param {Line[]} lines
 */
function pointOutSpeech(lines) {
  const said = lines.filter((line) => isOfKind(line, "speech")).pop();
  if (!said || document.body.dataset.tab === "log") return;
  byId("log-tab").classList.add("unread");
  if (document.body.dataset.tab !== "act" || document.body.dataset.task !== "offers") notify(textOf(said));
}

/** @param {Combatant} who */
const ownRow = (who) => element("p", "parted", element("span", "name heroes", who.name), ...spans(who.state));

/** @type {(offer: Offer, barred: string) => HTMLElement} */
function offerButton(offer, barred) {
  const made = button(offer.group, () => (barred ? notify(barred) : form.open(offer)), offer.label);
  // A finger cannot hover, and the rarer verbs say little by themselves.
  if (offer.group === "more") made.append(element("small", "", barred || offer.about));
  made.title = barred || offer.about;
  made.dataset.key = offer.id;
  made.setAttribute("aria-disabled", String(Boolean(barred)));
  return made;
}

/** @param {Offer} offer */
const whyBarred = ({ id }) => scene.barred?.[id] ?? "";

/** On others' turns, what cannot be done leaves its room to the map and to the player's own state. */
function drawOffers() {
  const hasTheTurn = Boolean(scene.turn?.mine);
  const shown = (scene.actions ?? []).filter((offer) => hasTheTurn || !whyBarred(offer));
  for (const holder of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-group]"))) {
    const offers = shown.filter(({ group }) => group === holder.dataset.group);
    if (holder.dataset.group === "more") offers.sort((a, b) => Number(!whyBarred(b)) - Number(!whyBarred(a)));
    reconcile(
      holder,
      offers.map((offer) => [[offer, whyBarred(offer)], () => offerButton(offer, whyBarred(offer))]),
    );
  }
  const waiting = hasTheTurn ? [] : combatantsOf(scene).filter(({ own }) => own);
  reconcile(
    byId("own"),
    waiting.map((who) => [who, () => ownRow(who)]),
  );
  reconcile(
    byId("requests"),
    (scene.requests ?? []).map((text) => [text, () => element("p", "", text)]),
  );
  byId("more").hidden = !byId("more").querySelector("button");
}

function drawTurn() {
  const question = scene.questions?.[0];
  const hasTheTurn = Boolean(scene.turn?.mine);
  const acting = (scene.active ?? []).map((number) => scene[`who${number}`]?.[0]).join(", ");
  const mine = scene.own?.find((number) => scene.active?.includes(number));
  const left = mine === undefined ? "" : scene[`pips${mine}`]?.[1];
  const call = question ? word("asked") : hasTheTurn && [scene.turn?.text, left].filter(Boolean).join(" · ");
  const waiting = [acting && `▶\uFE0E ${acting}`, scene.awaited || scene.turn?.text]
    .filter(Boolean)
    .join(scene.seat?.role === "spectator" ? "\n" : " · ");
  setText(byId("turn"), scene.seat?.paused || call || waiting);
  document.body.classList.toggle("called", Boolean(call) && !scene.seat?.paused);
  document.title = [call && `● ${call}`, scene.title].filter(Boolean).join(" · ");
  const heading = drawQuestion(question, connection);
  showTask();
  if (heading || (hasTheTurn && !hadTheTurn)) {
    openedFrom = "act";
    showTab("act");
    heading?.focus();
    // Browsers refuse, with an error, to buzz a page that nobody has touched.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MILLISECONDS);
  }
  hadTheTurn = hasTheTurn;
}

/** A question comes before a form, which is kept as it was until the question is answered. */
function showTask() {
  const task = scene.questions?.length ? "question" : form.isOpen ? "form" : "offers";
  const { task: before, tab = "act" } = document.body.dataset;
  if (task === "form" && before !== task) {
    openedFrom = tab;
    showTab("act");
  }
  if (task === "offers" && before === "form" && tab === "act") showTab(openedFrom);
  document.body.dataset.task = task;
  for (const id of ["question", "form", "offers"]) byId(id).hidden = id !== task;
}

/** @param {string} name */
function showTab(name) {
  document.body.dataset.tab = name;
  if (name === "log") byId("log-tab").classList.remove("unread");
  for (const tab of tabs) tab.setAttribute("aria-pressed", String(tab.value === name));
}

const languages = /** @type {HTMLSelectElement} */ (byId("language"));
for (const [code, name] of Object.entries(embedded.languages)) {
  languages.add(new Option(String(name), code, false, code === document.documentElement.lang));
}
languages.onchange = () => location.replace(`?lang=${languages.value}${location.hash}`);
for (const tab of tabs) tab.onclick = () => showTab(tab.value);
byId("retry").onclick = () => location.reload();
// A second link to the same table differs only after the #, so the browser would not load it.
window.onhashchange = () => location.reload();
document.addEventListener("visibilitychange", stayAwake);
document.body.classList.add("joining");
showTab("act");
connection.open();
