// The exported replay: the board, fed from the film in its own file.

import { drawBoard, tableMap } from "./board.js";
import { clamp } from "./camera.js";
import { byId, element, notify, unfolds, word } from "./dom.js";
import { film, lastStep, linesAt, sceneAt } from "./film.js";
import { isOfKind, Log, textOf } from "./log.js";
import { folded, highlighterOf, stepsHolding } from "./search.js";

const SPEEDS = [0.5, 1, 2, 4, 8];
const SIGNS = { wound: "•", rout: "!", death: "†" };
const PIXELS_TO_A_SIGN = 10;
/** Safari refuses a page that rewrites its address more often. */
const ADDRESS_MILLISECONDS = 350;

const slider = /** @type {HTMLInputElement} */ (byId("position"));
const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const luck = /** @type {HTMLDialogElement} */ (byId("luck"));
const log = new Log(byId("log"), (_step, place) => go(place + 1));
let position = 0;
let speed = 1;
let playing = 0;
let addressWait = 0;
let sought = "";

/** @param {number} wanted */
function show(wanted) {
  position = clamp(wanted, 0, lastStep);
  const scene = sceneAt(position);
  drawBoard(scene);
  const kept = Math.min(log.length, position);
  log.splice(
    kept,
    Array.from({ length: position - kept }, (_, place) => linesAt(kept + place + 1)),
  );
  log.showEnd();
  slider.value = String(position);
  byId("count").textContent = `${position} / ${lastStep}`;
  const sentences = linesAt(position).filter((line) => !isOfKind(line, "working"));
  byId("announcer").textContent = sentences.map(textOf).join(". ");
  updateAddress();
}

function updateAddress() {
  if (addressWait || location.hash === `#${position}`) return;
  history.replaceState(null, "", `#${position}`);
  addressWait = setTimeout(() => {
    addressWait = 0;
    updateAddress();
  }, ADDRESS_MILLISECONDS);
}

async function copyAddress() {
  const address = new URL(`#${position}`, location.href).href;
  try {
    await navigator.clipboard.writeText(address);
    notify(word("copied"));
  } catch {
    // Plain HTTP has no clipboard.
    prompt(word("copy"), address);
  }
}

function pause() {
  clearTimeout(playing);
  playing = 0;
  byId("play").textContent = `▶\uFE0E ${word("play")}`;
}

/** A step stays up for about as long as it takes to read. */
function play() {
  show(position < lastStep ? position + 1 : 0);
  if (position === lastStep) return pause();
  const length = linesAt(position).map(textOf).join("").length;
  playing = setTimeout(play, Math.min(5000, 600 + 20 * length) / (SPEEDS[speed] ?? 1));
  byId("play").textContent = `❚❚ ${word("pause")}`;
}

/** @param {number} wanted */
function go(wanted) {
  pause();
  show(wanted);
}

/** @type {(stops: number[], way: number) => number | undefined} */
const nextOf = (stops, way) =>
  way > 0 ? stops.find((at) => at > position) : stops.filter((at) => at < position).pop();

/** @type {(by: string, way: number) => void} */
function skip(by, way) {
  if (by === "step") go(position + way);
  else if (by !== "wound") go(nextOf(film.landmarks[by] ?? [], way) ?? (way > 0 ? lastStep : 0));
  else {
    const harms = Object.keys(SIGNS).flatMap((tone) => film.landmarks[tone] ?? []);
    const harm = nextOf(
      harms.sort((a, b) => a - b),
      way,
    );
    if (harm === undefined) notify(word("unhurt"));
    else go(harm);
  }
}

/** @param {number} by */
function changeSpeed(by) {
  speed = clamp(speed + by, 0, SPEEDS.length - 1);
  byId("speed").textContent = `×${SPEEDS[speed]?.toLocaleString(document.documentElement.lang)}`;
}

/** @param {number} way */
function find(way) {
  const wanted = folded(searchBox.value);
  if (wanted !== sought) {
    sought = wanted;
    log.highlighter = wanted ? highlighterOf(wanted) : undefined;
    log.splice(0, []);
  }
  const hits = wanted ? stepsHolding(wanted) : [];
  const hit = nextOf(hits, way) ?? hits[way > 0 ? 0 : hits.length - 1];
  byId("found").textContent = wanted && `${hits.indexOf(hit ?? -1) + 1} / ${hits.length}`;
  go(hit ?? position);
}

/** Each stretch of the timeline shows its gravest sign, so that a long fight stays legible. */
function drawTimeline() {
  const slots = byId("signs").clientWidth / PIXELS_TO_A_SIGN;
  /** @type {Map<string, HTMLElement>} */
  const signs = new Map();
  /** @type {(slot: string, at: number, tone: string, text: string) => void} */
  const put = (slot, at, tone, text) => {
    const sign = element("b", tone, text);
    sign.style.left = `${(100 * at) / lastStep}%`;
    signs.set(slot, sign);
  };
  let free = 0;
  for (const [at, round] of film.rounds) {
    if (at < free) continue;
    put(`round ${at}`, at, "round", String(round));
    free = at + (3 * lastStep) / slots;
  }
  for (const [tone, text] of Object.entries(SIGNS)) {
    for (const at of film.landmarks[tone] ?? [])
      put(String(Math.floor((at / lastStep) * slots)), at, tone, text);
  }
  byId("signs").replaceChildren(...signs.values());
}

function drawLuck() {
  const [headings = [], ...rows] = film.luck;
  /** @param {string[]} cells */
  const row = ([name = "", ...cells]) =>
    element("tr", "", element("th", "", name), ...cells.map((cell) => element("td", "", cell)));
  byId("luck-table").append(
    element("thead", "", element("tr", "", ...headings.map((cell) => element(cell ? "th" : "td", "", cell)))),
    element("tbody", "", ...rows.map(row)),
  );
}

const togglePlay = () => (playing ? pause() : play());
const toggleLuck = () => (luck.open ? luck.close() : luck.showModal());

/** @type {Record<string, () => void>} */
const KEYS = {
  " ": togglePlay,
  ArrowLeft: () => skip("step", -1),
  ArrowRight: () => skip("step", 1),
  ArrowUp: () => skip("turn", -1),
  ArrowDown: () => skip("turn", 1),
  PageUp: () => skip("round", -1),
  PageDown: () => skip("round", 1),
  R: () => skip("round", -1),
  r: () => skip("round", 1),
  W: () => skip("wound", -1),
  w: () => skip("wound", 1),
  Home: () => go(0),
  End: () => go(lastStep),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "/": () => searchBox.select(),
  f: () => searchBox.select(),
  n: () => find(1),
  N: () => find(-1),
  l: toggleLuck,
  z: () => tableMap.reframe(),
};

// After the map's own listener, which takes the arrows with Shift.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const pressesAButton =
    key === " " && target instanceof HTMLElement && target.matches("button:focus-visible");
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || pressesAButton) return;
  if (target === searchBox) {
    if (key === "Enter") find(event.shiftKey ? -1 : 1);
    if (key === "Escape") searchBox.blur();
    if (key === "Enter" || key === "Escape") event.preventDefault();
  } else if (KEYS[key]) {
    event.preventDefault();
    KEYS[key]();
  }
});
// A button that was clicked gives up the focus, so that Space goes on playing and pausing.
document.addEventListener("click", ({ target, detail }) => {
  if (detail && target instanceof Element) target.closest("button")?.blur();
});
for (const control of document.querySelectorAll("button")) {
  const { by, way } = control.dataset;
  if (by) control.onclick = () => skip(by, Number(way));
}
byId("play").onclick = togglePlay;
byId("slower").onclick = () => changeSpeed(-1);
byId("faster").onclick = () => changeSpeed(1);
byId("find-previous").onclick = () => find(-1);
byId("find-next").onclick = () => find(1);
byId("copy").onclick = copyAddress;
byId("show-luck").onclick = toggleLuck;
byId("close-luck").onclick = toggleLuck;
unfolds(byId("unfold-extras"), byId("extras"));
searchBox.oninput = () => searchBox.value || find(1);
slider.max = String(lastStep);
slider.oninput = () => go(Number(slider.value));

const linkedStep = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : undefined);
window.onhashchange = () => go(linkedStep() ?? position);
new ResizeObserver(drawTimeline).observe(byId("signs"));
drawLuck();
changeSpeed(0);
go(linkedStep() ?? 1);
