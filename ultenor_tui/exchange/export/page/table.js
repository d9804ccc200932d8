// Draws the table, a unit to a centimetre.

const GROUNDS = {
  "#": "wall", ":": "rough", '"': "cover", "~": "water",
  "+": "door", "/": "open-door", S: "secret-door", " ": "unknown",
};
const MARGIN = 12;
const tokens = new Map();
let drawnGround = [];

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(byId("table").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function drawGround(scene) {
  const [width, height, captions] = scene.get("table");
  const rows = Array.from({ length: height }, (_, y) => scene.get(`table${y}`));
  const ground = [scene.get("table"), ...rows];
  if (ground.every((part, i) => part === drawnGround[i])) return;
  drawnGround = ground;
  const outlines = new Map();
  rows.forEach((runs, y) => {
    let x = 0;
    for (const [sign, length] of runs) {
      const kind = GROUNDS[sign];
      if (kind) outlines.set(kind, `${outlines.get(kind) ?? ""}M${x - 0.5} ${y - 0.5}h${length}v1h${-length}z`);
      x += length;
    }
  });
  const whole = { x: -0.5, y: -0.5, width, height };
  byId("ground").replaceChildren(
    shape("rect", { class: "floor", ...whole }),
    shape("rect", { class: "grid", ...whole }),
    ...[...outlines].map(([kind, d]) => shape("path", { class: kind, d })),
    ...captions.map(([x, y, text]) => shape("text", { class: "caption", x, y }, text)),
  );
  byId("scale").textContent = `${width}×${height} cm`;
}

// A token keeps its element from step to step, so that it slides to its new place.
function drawTokens(everyone) {
  const placed = everyone.filter((who) => who.at);
  const present = new Set(placed.map((who) => who.number));
  for (const [number, token] of tokens) {
    if (!present.has(number)) {
      token.remove();
      tokens.delete(number);
    }
  }
  for (const who of placed) {
    if (!tokens.has(who.number)) tokens.set(who.number, byId("tokens").appendChild(shape("g", {})));
    const token = tokens.get(who.number);
    const half = who.size / 2;
    // Foes are squarer, so that colour is not all that tells the sides apart.
    const rounded = (kind, r) =>
      shape("rect", { class: kind, x: -r, y: -r, width: 2 * r, height: 2 * r, rx: who.side === "foes" ? r / 2 : r });
    token.setAttribute("class", `token ${who.side} ${who.classes}`);
    token.style.transform = `translate(${who.at[0]}px, ${who.at[1]}px)`;
    token.replaceChildren(
      shape("title", {}, who.name),
      rounded("ring", half + 0.5),
      rounded("base", half - 0.15),
      shape("text", { "font-size": who.size * (who.label.length > 1 ? 0.5 : 0.65) }, who.label),
    );
    if (token.classList.contains("out")) byId("tokens").prepend(token);
  }
}

function drawTraces([, , trails = [], aims = []]) {
  const trace = (kind, points) => shape("polyline", { class: kind, points: points.join(" ") });
  byId("traces").replaceChildren(
    ...trails.map((points) => trace("trail", points)),
    ...aims.map(([from, to, hit]) => trace(hit ? "death" : "miss", [from, to])),
  );
}

function frameTable(scene, zoomed) {
  const [width, height] = scene.get("table");
  const close = zoomed && action.left < width && action.top < height;
  const [left, top] = close ? [action.left, action.top].map((edge) => Math.max(0, edge - MARGIN)) : [0, 0];
  const right = close ? Math.min(width, action.right + MARGIN) : width;
  const bottom = close ? Math.min(height, action.bottom + MARGIN) : height;
  byId("table").setAttribute("viewBox", `${left - 0.5} ${top - 0.5} ${right - left} ${bottom - top}`);
}
