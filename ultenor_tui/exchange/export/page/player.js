// The panes and the controls. Text only ever enters the page as text nodes.

const SPEEDS = [0.5, 1, 2, 4, 8];
const STEPS_IN_LOG = 200;
const MARKS = { wound: "•", rout: "!", death: "†" };
const MARK_SLOTS = 120;
let position = 0;
let speed = 1;
let zoomed = true;
let timer = null;

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

const spans = (cells) => cells.filter(([text]) => text).map(([text, ink]) => element("span", ink, text));

// As `fold` in core/spelling.py, whose tables these are.
const IGNORED = new RegExp(spelling.ignored, "g");
const plainer = (text) => text.replace(/[^ -_a-~]/g, (character) => spelling.lookalikes[character] ?? character);
const folded = (text) =>
  plainer(plainer(text).normalize("NFKD").toLowerCase().replace(IGNORED, "")).replace(/[\s"]/g, "");

function drawQueue(scene, everyone) {
  const rows = everyone.map((who) =>
    element(
      "li",
      who.classes,
      element("span", "initiative", who.initiative ?? ""),
      element("span", `badge ${who.side}`, who.label),
      element("span", "name", who.name),
      element("span", "", ...spans(who.pips ? [who.pips] : [])),
      element("span", "state", ...spans(who.state)),
    ),
  );
  byId("queue").replaceChildren(...rows);
  byId("details").replaceChildren(...(scene.get("details") ?? []).map((line) => element("p", "", ...spans(line))));
  byId("due").replaceChildren(...scene.get("due").map((debt) => element("li", "", ...spans(debt))));
  byId("due").hidden = byId("due-title").hidden = !scene.get("due").length;
  const active = rows.find((row) => row.classList.contains("active"));
  if (active) byId("queue").scrollTop = active.offsetTop - byId("queue").clientHeight / 2;
}

function drawLog() {
  const log = byId("log");
  log.replaceChildren();
  for (let at = Math.max(0, position - STEPS_IN_LOG); at <= position; at++) {
    for (const { classes, runs } of linesAt(at)) {
      const line = element("li", at === position ? `${classes} now` : classes, ...spans(runs));
      for (const remark of ["retracted", "secret"]) {
        if (line.classList.contains(remark)) line.append(element("small", "", log.dataset[remark]));
      }
      line.onclick = () => getSelection().isCollapsed && go(at);
      log.append(line);
    }
  }
  log.scrollTop = log.scrollHeight;
}

// Each slot of the timeline shows its gravest mark, so a long fight stays legible.
function drawMarks() {
  const slots = new Map();
  const slotOf = (at, count) => Math.floor((at / last) * count);
  const put = (key, at, tone, text) => {
    const mark = element("b", tone, text);
    mark.style.left = `${(100 * at) / last}%`;
    slots.set(key, mark);
  };
  for (const [at, round] of rounds) {
    const key = `round${slotOf(at, MARK_SLOTS / 3)}`;
    if (!slots.has(key)) put(key, at, "round", round);
  }
  for (const [tone, sign] of Object.entries(MARKS)) {
    for (const at of landmarks[tone]) put(slotOf(at, MARK_SLOTS), at, tone, sign);
  }
  byId("marks").replaceChildren(...slots.values());
}

function show(wanted) {
  position = Math.max(0, Math.min(last, wanted));
  const scene = sceneAt(position);
  const everyone = scene.get("lineup").map((number) => combatant(scene, number));
  byId("headline").textContent = scene.get("headline")[0];
  byId("position").value = position;
  byId("count").value = `${position} / ${last}`;
  drawQueue(scene, everyone);
  drawGround(scene);
  drawTokens(everyone);
  drawTraces(frames[position]);
  frameTable(scene, zoomed);
  drawLog();
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = byId("play").dataset.play;
}

// A step stays up for about as long as it takes to read.
function play() {
  show(position < last ? position + 1 : 0);
  if (position === last) return pause();
  timer = setTimeout(play, Math.min(5000, 600 + 20 * textAt(position).length) / SPEEDS[speed]);
  byId("play").textContent = byId("play").dataset.pause;
}

function go(wanted) {
  pause();
  show(wanted);
}

function skip(by, way) {
  if (by === "step") return go(position + way);
  const stops = landmarks[by];
  go(way > 0 ? (stops.find((at) => at > position) ?? last) : (stops.findLast((at) => at < position) ?? 0));
}

function changeSpeed(by) {
  speed = Math.max(0, Math.min(SPEEDS.length - 1, speed + by));
  byId("speed").value = `×${SPEEDS[speed].toLocaleString(document.documentElement.lang)}`;
}

function find(way) {
  const wanted = folded(byId("search").value);
  if (!wanted) return;
  const hits = [...frames.keys()].filter((at) => folded(textAt(at)).includes(wanted));
  const hit = way > 0 ? (hits.find((at) => at > position) ?? hits[0]) : (hits.findLast((at) => at < position) ?? hits.at(-1));
  byId("found").value = `${hits.indexOf(hit) + 1} / ${hits.length}`;
  if (hits.length) go(hit);
}

const togglePlay = () => (timer ? pause() : play());
const toggleLuck = () => (byId("luck").open ? byId("luck").close() : byId("luck").showModal());
const toggleZoom = () => frameTable(sceneAt(position), (zoomed = !zoomed));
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
  Home: () => go(0),
  End: () => go(last),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "/": () => byId("search").select(),
  f: () => byId("search").select(),
  n: () => find(1),
  N: () => find(-1),
  l: toggleLuck,
  z: toggleZoom,
};

document.onkeydown = (event) => {
  if (event.target === byId("search")) {
    if (event.key === "Enter") find(event.shiftKey ? -1 : 1);
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
  } else if (Object.hasOwn(KEYS, event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    KEYS[event.key]();
  }
};
for (const button of document.querySelectorAll("[data-by]")) {
  button.onclick = () => skip(button.dataset.by, Number(button.dataset.way));
}
byId("play").onclick = togglePlay;
byId("slower").onclick = KEYS["-"];
byId("faster").onclick = KEYS["+"];
byId("zoom").onclick = toggleZoom;
byId("show-luck").onclick = byId("luck").onclick = toggleLuck;
byId("position").max = last;
byId("position").oninput = (event) => go(Number(event.target.value));
byId("luck-table").append(
  ...luck.map((row, i) => element("tr", "", ...row.map((cell) => element(i ? "td" : "th", "", cell)))),
);

// A link such as fight.html#12 opens at that step.
const linkedStep = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null);
window.onhashchange = () => go(linkedStep() ?? position);
drawMarks();
changeSpeed(0);
go(linkedStep() ?? 1);
