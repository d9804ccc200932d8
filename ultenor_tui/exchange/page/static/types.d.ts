// What Python sends. The scene's shapes come from frames.py, and the film's from export/film.py.

export type Point = [x: number, y: number];
export type Span = [y: number, firstX: number, lastX: number];
export type Run = [text: string, ink: string];
export type Line = [kinds: string, runs: Run[]];
export type Fact = [label: string, value: Run];
export type Caption = [x: number, y: number, text: string, secret: boolean];
export type Heading = { name: string; vitals: Fact[]; parts: string[] };

export interface SceneValues {
  title: string;
  headline: string;
  lineup: number[];
  active: number[];
  due: Run[][];
  details: Run[][];
  table: [width: number, height: number, captions: Caption[]];
  ruler: [centimetres: number, text: string];
  ping: Point;
  trails: Point[][];
  aims: [from: Point, to: Point, hit: boolean][];
  [key: `row${number}`]: [ground: string, length: number][];
  [key: `who${number}`]: [
    name: string,
    label: string,
    initiative: number | null,
    side: string,
    size: number,
    out: boolean,
    visible: boolean,
  ];
  [key: `pips${number}`]: [pips: Run, meaning: string];
  [key: `state${number}`]: Run[];
  [key: `at${number}`]: Point;

  // Only a live table has these.
  seat: Seat;
  awaited: string;
  requests: string[];
  unsettled: Line[];
  turn: { mine: boolean; before: number | null; text: string };
  own: number[];
  actions: Offer[];
  barred: Record<string, string>;
  questions: Question[];
  [key: `sheet${number}`]: Heading;
  [key: `part${number} ${string}`]: Fact[];
}
export type Scene = Partial<SceneValues>;

export interface Combatant {
  number: number;
  name: string;
  label: string;
  initiative: number | null;
  side: string;
  size: number;
  out: boolean;
  visible: boolean;
  active: boolean;
  own: boolean;
  pips: [pips: Run, meaning: string] | undefined;
  state: Run[];
  at: Point | undefined;
}

/** Each value is written once, in the pool. A frame's changes alternate the places of keys and of values. */
export interface Film {
  pool: unknown[];
  frames: [changes?: number[], lines?: number[]][];
  landmarks: Record<string, number[]>;
  rounds: [position: number, round: number][];
  luck: string[][];
  spelling: { lookalikes: Record<string, string>; ignored: string };
}

// The socket's messages, as in serve/web/messages.py.

export type Seat = { name: string; role: "player" | "spectator"; trusted: boolean; paused: string };
export type Offer = { id: string; label: string; about: string; group: "main" | "more" | "talk" | "sheet" };
export type Choice = { value: string; label: string; note: string; barred: string; who: number | null };

export interface Question {
  id: string;
  prompt: string;
  details: string[];
  cancel: boolean;
  choices?: { value: string; label: string; usual: boolean }[];
  dice?: string;
  typed?: boolean;
}

export interface Blank {
  name: string;
  label: string;
  kind: "who" | "place" | "choice" | "flag" | "number" | "text" | "prose" | "file";
  needed: boolean;
  many: boolean;
  value: string[];
  choices: Choice[];
  least: number | null;
  most: number | null;
}

export interface Overlay {
  shades?: { ink: string; spans: Span[] }[];
  path?: Point[];
  marked?: number[];
}

export interface Draft {
  type: "draft";
  id: number;
  action: string;
  title: string;
  blanks: Blank[];
  map: Overlay;
  preview: string[];
  refusal: string;
  line: string | null;
}

export type ViewMessage = { type: "view"; whole: boolean; set: Scene; log?: { drop: number; add: Line[][] } };
export type Done = { type: "done"; id: number; refusal: string | null };
export type Reply = Draft | Done;
export type News = ViewMessage | { type: "notice"; text: string };
export type Message = Reply | News | { type: "pong" } | { type: "bye"; reason: string; retry: boolean };
