// The live loop: one request in flight, and the newest input wins.
//
// A request carries the visitor's whole state, so it is safe to repeat, and a server that has
// just restarted can answer it.

const FIRST_RETRY_MS = 3000;
const LAST_RETRY_MS = 12000;
const POLL_MS = 60;

export class Requests {
  events = [];
  latest = null;
  inFlight = false;
  waiting = false;

  constructor(board) {
    this.board = board;
  }

  get idle() {
    return !this.inFlight && !this.waiting;
  }

  send(event) {
    if (event) {
      if (event.passing && this.events.at(-1)?.passing) this.events.pop();
      this.events.push(event);
    }
    this.waiting = true;
    this.board.root.dataset.settled = false;
    // What one gesture reports, such as a grab and its first move, goes in one request.
    queueMicrotask(() => this.waiting && !this.inFlight && this.start());
  }

  start() {
    clearTimeout(this.timer);
    const { link, own } = this.board.visit;
    const id = String(Math.random());
    this.latest = { id, link: { ...link }, own: { ...own }, events: this.events.splice(0) };
    this.inFlight = true;
    this.waiting = false;
    this.transmit(FIRST_RETRY_MS);
  }

  transmit(patience) {
    this.board.transmit({ ...this.latest, sentAt: Date.now() });
    this.timer = setTimeout(() => {
      if (!this.board.root.isConnected) return;
      // A restarted server has forgotten this page. This makes Streamlit run all of it again.
      dispatchEvent(new PopStateEvent("popstate"));
      this.transmit(Math.min(2 * patience, LAST_RETRY_MS));
    }, patience);
  }

  /** Ask again soon, because Python is still working in the background. */
  poll() {
    if (!this.idle) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.board.root.isConnected && this.send(), POLL_MS);
  }

  /** Take in a reply. False if it answers an old question, and must not be shown. */
  accept(view) {
    const { visit } = this.board;
    if (view.id === null) return this.acceptUnasked(view);
    if (view.id !== this.latest?.id) {
      if (!this.latest) this.start();
      return false;
    }
    // Streamlit's own widgets run the last request again; what it changed is applied only once.
    const reply = JSON.stringify([view.id, view.link, view.ownChanges]);
    if (reply !== this.applied) visit.apply(view, this.latest);
    this.applied = reply;
    if (this.inFlight) {
      this.inFlight = false;
      clearTimeout(this.timer);
      if (view.download) save(view.download);
    }
    if (this.waiting) this.start();
    return true;
  }

  /** The view came from the URL alone: a first visit, or a server that has forgotten us. */
  acceptUnasked(view) {
    const { visit } = this.board;
    const first = !this.board.view;
    if (first) visit.own = { ...view.ownChanges, ...visit.own };
    if (!first || Object.keys(visit.own).length) {
      this.events.unshift(...(this.inFlight ? this.latest.events : []));
      this.start();
    }
    return first;
  }
}

function save({ name, data }) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([data]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
