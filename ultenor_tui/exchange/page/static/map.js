// Draws the table, a unit to a centimetre.

/** @import { Combatant, Overlay, Point, Scene, Span } from "./types" */
import { Camera, clamp, distance } from "./camera.js";
import { byId, classesOf, notify, setText, word } from "./dom.js";
import { listenForGestures, ZOOM_STEP } from "./gestures.js";

/** @type {Record<string, string>} */
const GROUNDS = {
  "#": "wall",
  ":": "rough",
  '"': "cover",
  "~": "water",
  "+": "door",
  "/": "open-door",
  S: "secret-door",
  " ": "fog",
};
const FINGER_PIXELS = 22;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @type {(x: number, y: number, length: number) => string} */
const strip = (x, y, length) => `M${x - 0.5} ${y - 0.5}h${length}v1h${-length}z`;

/** @type {(kind: string, points: Point[]) => SVGElement} */
const trace = (kind, points) => shape("polyline", { class: kind, points: points.join(" ") });

/**
 * Foes are squarer, so that colour is not all that tells the sides apart.
 * @type {(who: Combatant, kind: string, radius: number) => SVGElement}
 */
function outline(who, kind, radius) {
  const rx = who.side === "foes" ? radius / 2 : radius;
  return shape("rect", { class: kind, x: -radius, y: -radius, width: 2 * radius, height: 2 * radius, rx });
}

/** @type {(spans: Span[]) => Point[]} */
function extremesOf(spans) {
  if (!spans.length) return [];
  const [ys, xs] = [spans.map(([y]) => y), spans.flatMap((span) => span.slice(1))];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return [
    [left, y],
    [right, y],
    [x, top],
    [x, bottom],
  ];
}

export class TableMap {
  camera = new Camera(byId("map-frame"), () => this.#aim());
  /**
   * It is offered each tap first, and says whether it had a use for it.
   * @type {(point: Point, who: Combatant | undefined) => boolean}
   */
  onTap = () => false;
  /** @type {Map<number, SVGElement>} */
  #tokens = new Map();
  /** @type {unknown[]} */
  #ground = [];
  /** @type {Combatant[]} */
  placed = [];
  /** @type {Point[]} */
  #focus = [];
  /** @type {Point[]} the edges of what an action would cover */
  #previewed = [];
  #turn = "";
  #rulerLength = 0;

  constructor() {
    listenForGestures(this.camera, (point) => this.#tapped(point));
    new ResizeObserver(() => (this.camera.automatic ? this.follow() : this.camera.drag(0, 0))).observe(
      this.camera.frame,
    );
    byId("zoom-in").onclick = () => this.camera.zoom(ZOOM_STEP);
    byId("zoom-out").onclick = () => this.camera.zoom(1 / ZOOM_STEP);
    byId("reframe").onclick = () => this.reframe();
  }

  /**
   * @param {Scene} scene
   * @param {Combatant[]} everyone
   */
  draw(scene, everyone) {
    document.body.classList.toggle("mapless", !scene.table);
    this.placed = everyone.filter((who) => who.at);
    this.#drawGround(scene);
    this.#drawRuler(scene);
    this.#drawTokens();
    const { trails = [], aims = [], ping } = scene;
    byId("traces").replaceChildren(
      ...trails.map((points) => trace("trail", points)),
      ...aims.map(([from, to, hit]) => trace(hit ? "hit" : "miss", [from, to])),
    );
    const pings = ping ? [ping] : [];
    byId("pings").replaceChildren(
      ...pings.flatMap(([cx, cy]) => [0.4, 2.5].map((r) => shape("circle", { cx, cy, r }))),
    );
    const acting = this.placed.filter((who) => who.active);
    const centres = acting.length ? acting : this.placed.filter((who) => who.own);
    this.#focus = [
      ...pings,
      ...aims.flatMap((aim) => [aim[0], aim[1]]),
      ...centres.flatMap((who) => (who.at ? [who.at] : [])),
      ...trails.flat(),
    ];
    // Whoever has moved the map keeps their place until someone else acts, and their scale for good.
    const turn = JSON.stringify([pings, acting.map((who) => [who.number, who.at])]);
    if (this.camera.automatic || turn !== this.#turn) this.#look(false);
    this.#turn = turn;
  }

  /** @param {Overlay} overlay what an action would do */
  preview({ shades = [], path = [], marked = [] }) {
    const end = path[path.length - 1];
    byId("shades").replaceChildren(
      ...shades.map(({ ink, spans }) =>
        shape("path", {
          class: ink,
          d: spans.map(([y, first, last]) => strip(first, y, last - first + 1)).join(""),
        }),
      ),
    );
    byId("marks").replaceChildren(
      ...(end
        ? [trace("way", path), shape("circle", { class: "goal", cx: end[0], cy: end[1], r: 1.4 })]
        : []),
      ...this.placed.flatMap(({ number, at, size }) =>
        at && marked.includes(number)
          ? shape("circle", { class: "target", cx: at[0], cy: at[1], r: size * 0.85 })
          : [],
      ),
    );
    const before = String(this.#previewed);
    const targets = this.placed.flatMap(({ number, at }) => (at && marked.includes(number) ? [at] : []));
    this.#previewed = [...targets, ...extremesOf(shades.find(({ ink }) => ink !== "reach-far")?.spans ?? [])];
    if (this.camera.automatic && String(this.#previewed) !== before) this.#look(false);
  }

  follow() {
    this.camera.automatic = true;
    this.#look(true);
  }

  /** From following the turn to the whole table, and back. */
  reframe() {
    if (this.camera.automatic) this.camera.showWhole();
    else this.follow();
  }

  /** @param {boolean} afresh */
  #look(afresh) {
    const standing = this.placed.flatMap((who) => (who.at && !who.out ? [who.at] : []));
    this.camera.follow([...this.#focus, ...this.#previewed], standing, afresh);
  }

  #aim() {
    const { sight, scale, legibleScale, automatic } = this.camera;
    const map = byId("map");
    map.setAttribute(
      "viewBox",
      [sight.left, sight.top, sight.right - sight.left, sight.bottom - sight.top].join(" "),
    );
    // From afar, tokens and captions are drawn larger than life.
    map.style.setProperty("--grow", String(clamp((0.7 * legibleScale) / scale, 1, 6)));
    byId("reframe").textContent = word(automatic ? "whole" : "follow");
    byId("ruler").style.width = `${this.#rulerLength * scale}px`;
  }

  /** @param {Point} point */
  #tapped([x, y]) {
    /** @param {Combatant} who */
    const away = ({ at = [0, 0] }) => distance(at, [x, y]);
    const [who] = this.placed
      .filter((each) => away(each) <= Math.max(each.size / 2, FINGER_PIXELS / this.camera.scale))
      .sort((a, b) => Number(a.out) - Number(b.out) || away(a) - away(b));
    const [width, height] = this.camera.table;
    if (this.onTap([clamp(Math.round(x), 0, width - 1), clamp(Math.round(y), 0, height - 1)], who)) return;
    if (who) notify([who.name, ...who.state.map(([text]) => text)].filter(Boolean).join(" · "));
  }

  /** @param {Scene} scene */
  #drawGround(scene) {
    const [width, height, captions] = scene.table ?? [1, 1, []];
    const rows = Array.from({ length: height }, (_, y) => scene[`row${y}`]);
    const ground = [scene.table, ...rows];
    if (ground.every((part, place) => part === this.#ground[place])) return;
    this.#ground = ground;
    this.camera.table = [width, height];
    /** @type {Record<string, string>} */
    const outlines = {};
    rows.forEach((runs = [], y) => {
      let x = 0;
      for (const [sign, length] of runs) {
        const kind = GROUNDS[sign];
        if (kind) outlines[kind] = (outlines[kind] ?? "") + strip(x, y, length);
        x += length;
      }
    });
    const whole = { x: -0.5, y: -0.5, width, height };
    byId("ground").replaceChildren(
      shape("rect", { class: "floor", ...whole }),
      shape("rect", { class: "grid", ...whole }),
      ...Object.entries(outlines).map(([kind, d]) => shape("path", { class: kind, d })),
    );
    byId("captions").replaceChildren(
      ...captions.map(([x, y, text, secret]) =>
        shape("text", { class: classesOf({ secret }), x, y }, secret ? `${text} (${word("secret")})` : text),
      ),
    );
  }

  /**
   * The grid's squares are as long as it is.
   * @param {Scene} scene
   */
  #drawRuler({ ruler: [length, text] = [0, ""] }) {
    this.#rulerLength = length;
    setText(byId("ruler"), text);
    for (const side of ["width", "height"]) byId("grid").setAttribute(side, String(length));
  }

  /** A token keeps its element from step to step, so that it slides to its new place. */
  #drawTokens() {
    const layer = byId("tokens");
    for (const [number, token] of this.#tokens) {
      if (this.placed.some((who) => who.number === number)) continue;
      token.remove();
      this.#tokens.delete(number);
    }
    for (const who of this.placed) {
      const { number, size, label, active, own, out, at = [0, 0] } = who;
      const token = this.#tokens.get(number) ?? layer.appendChild(shape("g", {}));
      this.#tokens.set(number, token);
      token.setAttribute(
        "class",
        `token ${who.side} ${classesOf({ active, own, out, unseen: !who.visible })}`,
      );
      token.style.transform = `translate(${at[0]}px, ${at[1]}px)`;
      const letters = shape("text", { "font-size": size * (label.length > 1 ? 0.5 : 0.65) }, label);
      token.replaceChildren(
        shape("title", {}, who.name),
        shape("g", {}, outline(who, "ring", size / 2 + 0.5), outline(who, "base", size / 2 - 0.15), letters),
      );
      if (out) layer.prepend(token);
    }
  }
}
