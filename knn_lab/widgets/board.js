// The root of every lesson. It shows the view that Python sent, and passes input back.
//
// A view holds the results for every k, so a new k only repaints. Any other input is a request.

import { patch, loadWidgets } from "./dom.js";
import { Requests } from "./requests.js";
import { Visit } from "./visit.js";
import { atFrame, decode } from "./wire.js";

const boards = new WeakMap();

/** Streamlit calls this with each reply, and again when the theme changes. */
export async function update({ parentElement, data, setStateValue }) {
  if (!boards.has(parentElement)) boards.set(parentElement, new Board(parentElement));
  const board = boards.get(parentElement);
  board.transmit = (request) => setStateValue("request", request);
  // Decoding is asynchronous, and replies must be shown in the order they came.
  board.queue = board.queue.then(() => board.receive(data)).catch(console.error);
}

class Board {
  queue = Promise.resolve();

  constructor(parent) {
    this.root = parent.appendChild(document.createElement("div"));
    this.root.className = "board";
    this.root.dataset.testid = "live-view";
    this.requests = new Requests(this);
  }

  async receive(data) {
    const view = await decode(data);
    await loadWidgets(view.widgets);
    if (!this.root.isConnected) return;
    this.visit ??= new Visit(view);
    if (!this.requests.accept(view)) return;
    // If that started the next request, let it leave first: Python then works while we paint.
    if (!this.requests.idle) await new Promise((resume) => setTimeout(resume));
    this.view = view;
    this.root.style.setProperty("color-scheme", isDark(this.root) ? "dark" : "light");
    this.paint();
    this.visit.store(view.language);
    if (view.asksAgain) this.requests.poll();
  }

  /** Change settings in the link. */
  set(changes) {
    Object.assign(this.visit.link, changes);
    const onlyK = Object.keys(changes).join() === "k";
    if (!onlyK || this.view.followsK) this.requests.send();
    if (onlyK) this.paint();
    this.visit.store(this.view.language);
  }

  /** Change what is this visitor's own and never goes into a link, such as a drawing. */
  keep(changes) {
    Object.assign(this.visit.own, changes);
    this.requests.send();
    this.visit.store(this.view.language);
  }

  /** Tell Python what happened. A `passing` event is dropped if the next one overtakes it. */
  send(event) {
    this.requests.send(event);
  }

  /** A control's value: the user's, if the view has yet to catch up with it, else the view's. */
  valueOf(key, shown) {
    const value = this.visit.link[key];
    return value == null || value === this.view.link[key] ? shown : value;
  }

  paint() {
    const { view, root } = this;
    const asked = view.ks.indexOf(Number(this.valueOf("k", view.k)));
    const frame = asked >= 0 ? asked : view.ks.indexOf(view.k);
    const k = view.ks[frame];
    root.lang = view.htmlLanguage;
    root.classList.toggle("hiding", view.hiding);
    patch(root, atFrame(view.nodes, frame, k), this);
    if (!view.pending) Object.assign(root.dataset, { k, w: view.w, p: view.p });
    root.dataset.settled = this.requests.idle && !view.asksAgain;
  }
}

function isDark(element) {
  const [, green] = getComputedStyle(element).color.match(/\d+/g);
  return green > 128; // light text
}
