// The root of every lesson. It shows the view that Python sent, and passes input back.
//
// A view holds the results for every k, so a new k only repaints. Any other input is a request.

import { loadWidgets, patch } from "./dom.js";
import { download, forgetFiles, upload } from "./files.js";
import { Requests } from "./requests.js";
import { lasting, randomName, session } from "./storage.js";
import { Toasts } from "./toasts.js";
import { DOUBLE_TAP_MS } from "./touch.js";
import { Visit } from "./visit.js";
import { atFrame } from "./wire.js";

let board;

/** Streamlit calls this whenever it has run its script, and when the theme changes. */
export function update({ parentElement, data, setStateValue, setTriggerValue }) {
  board ??= new Board();
  Object.assign(board, { setStateValue, setTriggerValue, menuLanguage: data.language });
  if (board.root.parentElement !== parentElement) parentElement.append(board.root);
  board.open(data.lesson);
  board.translateMenu();
  board.paint();
}

class Board {
  root = Object.assign(document.createElement("div"), { className: "board" });
  toasts = new Toasts();

  constructor() {
    this.root.dataset.testid = "live-view";
    addEventListener("storage", ({ key }) => key === "knn-lab:kept" && this.requests.send());
    // The menu is about to make a new entry in the history: bring this one up to date.
    addEventListener("click", ({ target }) => this.root.contains(target) || this.visit.writeUrl(), true);
    // Streamlit drops what it is told while its own connection is down.
    const connection = { subtree: true, attributeFilter: ["data-test-connection-state"] };
    new MutationObserver(() => this.translateMenu()).observe(document.body, connection);
  }

  open(lesson) {
    const name = history.state?.knnLab;
    if (lesson === this.visit?.lesson && (name ?? this.visit.name) === this.visit.name) return this.visit.store();
    // An entry of the history without a name comes from the menu, or else from a link.
    const byMenu = (this.visit || session.get("by-menu")) && session.get("latest")?.[lesson];
    session.remove("by-menu");
    if (this.visit) this.visit.left = true;
    this.visit = new Visit(lesson, name ?? byMenu ?? randomName());
    this.view = this.toasts.saved = null;
    this.root.replaceChildren();
    for (const setting of ["k", "w", "p"]) delete this.root.dataset[setting];
    this.requests ??= new Requests(this);
    this.requests.abandon();
    this.requests.send();
    this.visit.store();
  }

  /** Open another lesson at these settings. */
  go({ lesson, link, own }) {
    this.visit.writeUrl();
    Visit.prepare(lesson, link, own);
    this.setTriggerValue("go", lesson);
  }

  /** Record {link, own, event}, as visit.js describes. A `quiet` action waits for the next. */
  act(action) {
    const field = document.activeElement; // a finger can drag a point without taking the focus
    if (field?.typing && field.typing !== action.gesture) field.typing = null;
    this.visit.add(action);
    if (!action.quiet) this.requests.send();
    if (action.quiet || this.offline) this.paint();
  }

  /** Change settings in the link. With a `gesture`, the change can be undone. */
  set(link, gesture) {
    const series = Object.keys(link).join();
    this.act({ link, gesture, series, quiet: series === "k" && !this.view.followsK });
    if (series === "k" && this.view.followsK) this.paint();
  }

  /** Tell Python what happened. Of the events of one `gesture`, only the newest need arrive. */
  send(event, gesture) {
    this.act({ event, gesture: gesture ?? randomName(), series: gesture });
  }

  speak(language) {
    session.set("language", language);
    this.translateMenu();
    this.visit.store();
    this.requests.send();
  }

  translateMenu() {
    if (this.menuLanguage !== this.visit.language) this.setStateValue("language", this.visit.language);
  }

  /** Python clears the rest. What outlasts the tab goes at once, even with no connection. */
  forget() {
    lasting.remove("kept");
    for (const name of session.get("views") ?? []) session.remove(`view:${name}`);
    forgetFiles();
  }

  /** The second half of a double tap would land on whatever the first has put there. */
  shield({ clientX, clientY, detail }) {
    if (!detail) return; // the keyboard
    const cover = document.body.appendChild(Object.assign(document.createElement("div"), { className: "tap-shield" }));
    Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
    cover.onmousedown = (press) => press.preventDefault(); // keeps the focus, and selects no text
    setTimeout(() => cover.remove(), DOUBLE_TAP_MS);
  }

  /** Scroll only if what a tap has changed is out of sight. */
  reveal(selector) {
    this.root.querySelector(selector)?.scrollIntoView({ behavior: "smooth", block: "nearest" });
  }

  /** A control's value: the user's, if the view has yet to catch up with it, else the view's. */
  valueOf(key, shown) {
    return this.visit.actions.findLast(({ changes }) => key in changes.link)?.changes.link[key] ?? shown;
  }

  get canUndo() {
    return this.view.canUndo || (this.offline && this.visit.actions.some(({ gesture }) => gesture));
  }

  get offline() {
    return this.requests.offline;
  }

  prepare(view) {
    return loadWidgets(view.widgets);
  }

  show(view) {
    this.view = view;
    for (const id of view.wants) upload(id, () => this.requests.send());
    for (const file of view.downloads) this.toasts.saved = { name: file.name, href: download(file) };
    this.paint();
  }

  showProgress(share) {
    for (const bar of this.root.querySelectorAll("progress.work")) {
      if (share === null) bar.removeAttribute("value");
      else bar.value = share;
    }
  }

  paint() {
    const { view, root, offline } = this;
    if (!view || !root.isConnected) return;
    const asked = view.ks.indexOf(Number(this.valueOf("k", view.k)));
    const frame = asked >= 0 ? asked : view.ks.indexOf(view.k);
    const k = view.ks[frame];
    const stale = offline && (view.pending || asked < 0 || this.visit.actions.some(({ quiet }) => !quiet));
    if (root.lang !== view.htmlLanguage) root.lang = view.htmlLanguage; // setting it restyles everything
    root.style.setProperty("color-scheme", isDark(root) ? "dark" : "light");
    root.className = ["board", ...view.classes, stale ? "stale" : ""].join(" ").trim();
    patch(root, [atFrame(view.nodes, frame, k), { ...this.toasts.nodes(view, offline, stale), key: "toasts" }], this);
    if (!view.pending) Object.assign(root.dataset, { k, w: view.w, p: view.p });
    root.dataset.connected = !offline;
    root.dataset.settled = this.requests.idle && !view.unfinished;
  }
}

function isDark(element) {
  const [, green] = getComputedStyle(element).color.match(/\d+/g);
  return green > 128; // light text
}
