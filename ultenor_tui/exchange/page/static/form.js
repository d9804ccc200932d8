// An action's form. The server drafts it, and nothing is spent until the player confirms.

/** @import { Connection } from "./connection.js" */
/** @import { Blank, Combatant, Draft, Offer, Point } from "./types" */
import { blankItems, toggled } from "./blanks.js";
import { tableMap } from "./board.js";
import { distance } from "./camera.js";
import { byId, element, notify, reconcile, setText, word } from "./dom.js";

const TYPING_MILLISECONDS = 300;
const REDRAFT_MILLISECONDS = 1000;

export class ActionForm {
  /** @type {Offer | undefined} */
  offer;
  /** @type {Draft | undefined} */
  #draft;
  /** @type {Record<string, string[]>} */
  #values = {};
  /** Counts the changes, so that only the draft of the last is shown, or confirmed. */
  #edits = 0;
  #draftedEdits = 0;
  #typing = 0;
  isSending = false;
  #form = byId("form");
  #options = /** @type {HTMLDetailsElement} */ (byId("options"));

  /**
   * @param {Connection} connection
   * @param {() => void} toggledOpen
   */
  constructor(connection, toggledOpen) {
    this.connection = connection;
    this.toggledOpen = toggledOpen;
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#confirm();
    };
    this.#form.onkeydown = ({ key }) => {
      if (key === "Escape") this.close();
    };
    byId("cancel").onclick = () => this.close();
    tableMap.onTap = (point, who) => this.#tapped(point, who);
  }

  /** @param {Offer} offer */
  async open(offer) {
    this.offer = offer;
    this.#values = {};
    this.#draft = undefined;
    this.#options.open = false;
    this.#edits++;
    await this.#redraft();
    if (!this.isOpen) return;
    // The keyboard comes up only where typing is the first thing to do, since it covers the map.
    const field = this.#form.querySelector("#needed > :first-child:is(.text, .prose) [name]");
    (field instanceof HTMLElement ? field : byId("form-title")).focus();
  }

  get isOpen() {
    return Boolean(this.#draft);
  }

  close() {
    const opener = document.querySelector(`[data-key="${CSS.escape(this.offer?.id ?? "")}"]`);
    this.offer = undefined;
    this.#draft = undefined;
    this.#edits++;
    for (const id of ["needed", "optional"]) byId(id).replaceChildren();
    tableMap.preview({});
    this.toggledOpen();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  }

  /** For when the encounter has changed. */
  refresh() {
    if (!this.isSending) this.#redraft();
  }

  /** Asks what would come of it now. */
  async #redraft() {
    clearTimeout(this.#typing);
    this.#typing = 0;
    if (!this.offer) return;
    const edits = this.#edits;
    const reply = await this.connection.ask({ type: "draft", action: this.offer.id, values: this.#values });
    if (edits !== this.#edits || !reply) return;
    if (reply.type === "done") return notify(reply.refusal ?? "");
    if (!reply.title && this.#draft) {
      // The server was asked too often. The form stays as it is, and asks again.
      this.#typing = setTimeout(() => this.#redraft(), REDRAFT_MILLISECONDS);
      return;
    }
    this.#draft = reply;
    this.#draftedEdits = edits;
    this.#draw(reply);
    this.toggledOpen();
  }

  /** @type {(blank: Blank, value: string[], typed?: boolean) => void} */
  #fill = (blank, value, typed = false) => {
    // A first choice takes the place of the server's guess, or a potion for a friend would go to both.
    const added = blank.name in this.#values ? [] : value.filter((each) => !blank.value.includes(each));
    this.#values[blank.name] = added.length ? added : value;
    this.#edits++;
    clearTimeout(this.#typing);
    if (typed) {
      this.#typing = setTimeout(() => this.#redraft(), TYPING_MILLISECONDS);
      byId("confirm").setAttribute("aria-disabled", "false");
    } else {
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      this.#redraft();
    }
  };

  /** @param {Draft} draft */
  #draw({ action, title, blanks, map, preview, refusal, line }) {
    setText(byId("form-title"), title);
    /** @param {boolean} needed */
    const items = (needed) =>
      blanks
        .filter((blank) => (blank.needed || blank.kind === "prose") === needed)
        .flatMap((blank) => blankItems(action, blank, this.#fill));
    // A list that is drawn afresh would otherwise jump back to its top, away from what was just chosen.
    const { scrollTop } = byId("blanks");
    reconcile(byId("needed"), items(true));
    reconcile(byId("optional"), items(false));
    this.#options.hidden = !byId("optional").childElementCount;
    for (const input of this.#form.querySelectorAll("[name]")) {
      if (!(input instanceof HTMLInputElement || input instanceof HTMLTextAreaElement)) continue;
      const value = blanks.find((blank) => blank.name === input.name)?.value ?? [];
      if (input !== document.activeElement) input.value = value.join(" ");
    }
    reconcile(
      byId("preview"),
      [...preview, refusal]
        .filter(Boolean)
        .map((text) => [text, () => element("p", text === refusal ? "bad" : "", text)]),
    );
    byId("blanks").scrollTop = scrollTop;
    if (document.activeElement?.matches(".choice"))
      document.activeElement.scrollIntoView({ block: "nearest" });
    setText(byId("confirm"), word(this.offer?.group === "talk" ? "send" : "confirm"));
    byId("confirm").setAttribute("aria-disabled", String(!line));
    tableMap.preview(map);
  }

  /** @type {(point: Point, who: Combatant | undefined) => boolean} */
  #tapped(point, who) {
    const blanks = this.#draft?.blanks.filter((blank) => blank.needed || this.#options.open) ?? [];
    // What is still empty is filled first.
    blanks.sort((a, b) => Number(!a.needed || a.value.length > 0) - Number(!b.needed || b.value.length > 0));
    for (const blank of blanks) {
      // A finger that only comes near a token may be after the ground beside it.
      const isMeant = who?.at && (blank.kind !== "place" || distance(who.at, point) <= who.size / 2);
      const choice = isMeant ? blank.choices.find((each) => each.who === who.number) : undefined;
      if (choice?.barred) notify(choice.barred);
      else if (choice) this.#fill(blank, toggled(blank, choice.value));
      if (choice) return true;
    }
    const place = blanks.find((blank) => blank.kind === "place");
    if (place) this.#fill(place, [point.join(",")]);
    return Boolean(place);
  }

  async #confirm() {
    if (this.isSending) return;
    this.isSending = true;
    // What was just typed goes as typed. A choice must be seen with its preview first.
    const isFree = this.offer?.group === "talk" || this.offer?.group === "sheet";
    if (this.#typing || (isFree && this.#draftedEdits !== this.#edits)) await this.#redraft();
    const line = this.#draftedEdits === this.#edits && this.#draft?.line;
    const [file] = this.#values[this.#draft?.blanks.find(({ kind }) => kind === "file")?.name ?? ""] ?? [];
    if (line && (await carryOut(this.connection, { type: "do", line, file }))) {
      const wasRare = this.offer?.group === "more";
      this.close();
      if (wasRare) foldMore();
    }
    this.isSending = false;
  }
}

/** So that the usual actions are in sight again. */
function foldMore() {
  byId("more").removeAttribute("open");
  byId("more").querySelector("summary")?.focus();
}

/**
 * Says why, unless it was done.
 * @type {(connection: Connection, request: object) => Promise<boolean>}
 */
export async function carryOut(connection, request) {
  const reply = await connection.ask(request);
  const trouble = reply ? reply.refusal : word("unsure");
  if (trouble) notify(trouble);
  return !trouble;
}
