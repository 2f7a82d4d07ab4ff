// The live loop: one request at a time over one socket, which is opened again when it breaks.
//
// A request carries the whole state, so it is safe to repeat, and a restarted server can answer it.

import { heldFiles } from "./files.js";
import { lasting, randomName, route, session, visitor } from "./storage.js";
import { decode } from "./wire.js";

const MOST_ACTIONS = 20; // as in request.py
const SILENCE_MS = 4000; // a working server is heard twice a second
const RETRY_MS = [100, 300, 600, 1000, 1500];

export class Requests {
  latest = null;
  answered = true;
  wanted = false;
  failures = 0;
  offline = false;
  replies = Promise.resolve();

  constructor(board) {
    this.board = board;
    this.connect();
  }

  get idle() {
    return this.answered && !this.wanted;
  }

  connect() {
    const socket = new WebSocket(route("socket", { visitor }).replace("http", "ws"));
    Object.assign(this, { socket, sentKept: null, answered: true, wanted: true });
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.flush();
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      this.watch();
      this.report(false);
      if (typeof data === "string") return this.board.showProgress(JSON.parse(data).progress);
      // Decoding is asynchronous, and replies must be taken in the order they came.
      this.replies = this.replies.then(() => this.receive(data)).catch(console.error);
    };
    this.watch();
  }

  retry() {
    Object.assign(this.socket, { onopen: null, onclose: null, onmessage: null }).close();
    Object.assign(this, { latest: null, wanted: true });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.connect(), RETRY_MS[this.failures++] ?? RETRY_MS.at(-1));
    this.offline ||= this.failures > 1; // one that the first try mends is not worth a message
    this.board.paint();
  }

  report(offline) {
    if (offline === this.offline) return;
    this.offline = offline;
    this.board.paint();
  }

  /** A link can die without closing, as when a phone wakes up. A slow one gets longer each time. */
  watch() {
    clearTimeout(this.timer);
    const expecting = () => !this.idle || (this.board.view?.unfinished && !this.board.view.wants.length);
    this.timer = setTimeout(() => {
      if (!expecting()) return;
      this.report(true);
      this.timer = setTimeout(() => this.retry(), SILENCE_MS * Math.min(1 + 2 * this.failures, 5));
    }, SILENCE_MS);
  }

  send() {
    this.wanted = true;
    this.board.root.dataset.settled = false;
    queueMicrotask(() => this.flush()); // what one gesture reports goes in one request
  }

  /** The next request need not wait for the reply to this one. */
  abandon() {
    Object.assign(this, { latest: null, answered: true });
  }

  flush() {
    const { visit } = this.board;
    const passing = Boolean(visit.actions.at(-1)?.passing);
    const mayGo = this.answered || (this.latest?.passing && !passing);
    if (!this.wanted || !mayGo || this.socket.readyState !== WebSocket.OPEN) return;
    const actions = visit.actions.slice(0, MOST_ACTIONS);
    const state = { ...visit.state, carried: session.get("carried") ?? {} };
    if (lasting.text("kept") !== this.sentKept) state.kept = lasting.get("kept") ?? {};
    for (const action of actions) action.sent = true;
    const { lesson, language } = visit;
    this.latest = { id: randomName(), lesson, language, state, actions, files: heldFiles(), passing };
    Object.assign(this, { sentKept: lasting.text("kept"), answered: false, wanted: visit.actions.length > MOST_ACTIONS });
    // Half an emoji is not text, and the server would refuse it every time it was sent again.
    this.socket.send(JSON.stringify(this.latest, (_, value) => value?.toWellFormed?.() ?? value));
    this.watch();
  }

  async receive(data) {
    const view = await decode(new Uint8Array(data));
    await this.board.prepare(view);
    if (view.id !== this.latest?.id) return; // the next request has all its actions too
    Object.assign(this, { answered: true, failures: 0 });
    this.board.visit.confirm(view);
    this.wanted ||= view.followsK && this.board.visit.actions.some(({ sent }) => !sent);
    this.flush(); // first, so that Python works while we paint
    this.board.show(view);
  }
}
