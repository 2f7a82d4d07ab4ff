// One student on one lesson: the state that Python has confirmed, and what they have done since.
//
// An action leaves the queue only when a reply says that it was applied, and both are stored
// together. So it happens once and in order, whatever is lost, repeated or reloaded meanwhile.

import { lasting, randomName, session } from "./storage.js";

const URL_DELAY_MS = 100;
const LONG_URL_DELAY_MS = 1000; // Safari refuses more than 100 changes of the URL in 30 seconds
const REMEMBERED = 40; // views that Back can return to

let urlChanges = [];

export class Visit {
  /** Goes on from the stored view of this `name`. Without one, the URL is all that there is. */
  constructor(lesson, name) {
    const { lang, ...link } = Object.fromEntries(new URLSearchParams(location.search));
    const earlier = session.get(`view:${name}`);
    Object.assign(this, { lesson, name, path: location.pathname }, earlier ?? { state: { link, own: {} }, actions: [] });
    if (!earlier && (lang === "en" || lang === "zh")) session.set("language", lang);
    const views = [...(session.get("views") ?? []).filter((other) => other !== name), name];
    for (const old of views.splice(0, views.length - REMEMBERED)) session.remove(`view:${old}`);
    session.set("views", views);
    session.set("latest", { ...session.get("latest"), [lesson]: this.name });
  }

  /** Makes these settings the view that the lesson opens with next. */
  static prepare(lesson, link, own) {
    const name = randomName();
    session.set(`view:${name}`, { state: { link, own }, actions: [] });
    session.set("latest", { ...session.get("latest"), [lesson]: name });
  }

  get language() {
    return session.get("language") ?? (navigator.language.toLowerCase().startsWith("zh") ? "zh" : "en");
  }

  get link() {
    return this.expected("link");
  }

  get own() {
    return this.expected("own");
  }

  expected(scope) {
    return this.actions.reduce((values, { changes }) => merged(values, changes[scope]), this.state[scope]);
  }

  /** An action replaces the one before it, if both have the same `series` and that one is unsent. */
  add(action) {
    const last = this.actions.at(-1);
    const replaced = action.series && last?.series === action.series && !last.sent && this.actions.pop();
    const changes = { link: { ...replaced?.changes?.link, ...action.link }, own: { ...replaced?.changes?.own, ...action.own } };
    const { event, gesture, series, quiet, passing } = action;
    this.actions.push({ id: randomName(), changes, event, gesture, series, quiet, passing });
    this.store();
  }

  confirm({ applied, changes }) {
    this.actions = this.actions.filter(({ id }) => !applied.includes(id));
    this.state = { link: merged(this.state.link, changes.link), own: merged(this.state.own, changes.own) };
    if (changes.carried) session.set("carried", merged(session.get("carried"), changes.carried));
    if (changes.kept) lasting.set("kept", merged(lasting.get("kept"), changes.kept));
    this.store();
  }

  store() {
    session.set(`view:${this.name}`, { state: this.state, actions: this.actions });
    if (history.state?.knnLab !== this.name) return this.writeUrl();
    // A new URL costs the browser most of a frame, so it waits until the control is at rest.
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.writeUrl(), urlChanges.length < 60 ? URL_DELAY_MS : LONG_URL_DELAY_MS);
  }

  writeUrl() {
    clearTimeout(this.timer);
    const written = this.url === location.href && history.state?.knnLab === this.name;
    const elsewhere = location.pathname !== this.path || (history.state?.knnLab ?? this.name) !== this.name;
    if (written || this.left || elsewhere) return;
    urlChanges = [...urlChanges.filter((time) => time > Date.now() - 30000), Date.now()];
    history.replaceState({ ...history.state, knnLab: this.name }, "", this.url);
  }

  get url() {
    const url = new URL(this.path, location.href);
    url.search = new URLSearchParams(merged(this.link, { lang: session.get("language") }));
    return url.href;
  }
}

/** A null among the changes removes a value. */
function merged(values, changes) {
  return Object.fromEntries(Object.entries({ ...values, ...changes }).filter(([, value]) => value != null));
}
