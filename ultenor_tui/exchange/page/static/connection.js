// The socket to the table, which comes back by itself.

/** @import { Message, News, Reply } from "./types" */
import { word } from "./dom.js";

const RETRY_MILLISECONDS = [250, 500, 1000, 2000, 3000];
const PING_EVERY_MILLISECONDS = 10_000;
/** Past this, serve/web/server.py hangs up. */
export const LARGEST_MESSAGE_BYTES = 65_536;
const PATIENCE_MILLISECONDS = 5000;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, (reply: Reply | undefined) => void>} */
  #awaited = new Map();
  #requests = 0;
  #failures = 0;
  #retry = 0;
  #deadline = 0;
  #isDismissed = false;

  /**
   * @param {(news: News) => void} heard
   * @param {(trouble: string, isFinal: boolean) => void} lost
   */
  constructor(heard, lost) {
    this.heard = heard;
    this.lost = lost;
    // A phone that sleeps loses its socket without a word.
    const check = () => document.hidden || this.#check();
    setInterval(check, PING_EVERY_MILLISECONDS);
    document.addEventListener("visibilitychange", check);
    window.addEventListener("online", check);
    window.addEventListener("pageshow", check);
  }

  open() {
    clearTimeout(this.#retry);
    this.#isDismissed = false;
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    const languages = [document.documentElement.lang];
    socket.onopen = () => this.#send({ type: "hello", link: location.hash.slice(1), languages });
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#drop(word("reconnecting"));
    this.#expectWord();
  }

  /**
   * It is never sent twice, since the first may have been carried out.
   * @param {object} request
   * @returns {Promise<Reply | undefined>} nothing, if the connection is lost first
   */
  ask(request) {
    const id = ++this.#requests;
    const isTooLong = new Blob([JSON.stringify({ ...request, id })]).size > LARGEST_MESSAGE_BYTES;
    return new Promise((settle) => {
      if (isTooLong) settle({ type: "done", id, refusal: word("too_long") });
      else if (this.#send({ ...request, id })) this.#awaited.set(id, settle);
      else settle(undefined);
    });
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#expectWord();
    return true;
  }

  #expectWord() {
    this.#deadline ||= setTimeout(() => this.#drop(word("reconnecting")), PATIENCE_MILLISECONDS);
  }

  #stopExpecting() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  #check() {
    if (this.#socket) this.#send({ type: "ping" });
    else if (!this.#isDismissed) this.open();
  }

  /** @param {Message} message */
  #receive(message) {
    this.#stopExpecting();
    if (message.type === "bye") {
      this.#isDismissed = !message.retry;
      this.#drop(message.reason);
    } else if (message.type === "draft" || message.type === "done") {
      this.#awaited.get(message.id)?.(message);
      this.#awaited.delete(message.id);
    } else if (message.type !== "pong") {
      this.#failures = 0;
      this.heard(message);
    }
  }

  /** @param {string} trouble */
  #drop(trouble) {
    this.#stopExpecting();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    for (const settle of this.#awaited.values()) settle(undefined);
    this.#awaited.clear();
    this.lost(trouble, this.#isDismissed);
    if (this.#isDismissed) return;
    const wait = RETRY_MILLISECONDS[Math.min(this.#failures++, RETRY_MILLISECONDS.length - 1)];
    this.#retry = setTimeout(() => this.open(), wait);
  }
}
