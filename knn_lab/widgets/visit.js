// One student on one lesson: the state that Python has confirmed, and what they have done since.
//
// An action leaves the queue only when a reply says that it was applied, and both are stored
// together. So it happens once and in order, whatever is lost, repeated or reloaded meanwhile.

import { lasting, randomName, session } from "./storage.js";

const URL_DELAY_MS = 350; // Safari refuses more than 100 changes of the URL in 30 seconds
const REMEMBERED = 40; // views that Back can return to

export class Visit {
  /** `earlier` is a stored view to go on from. Without one, the URL is all that there is. */
  constructor(lesson, earlier) {
    const { lang, ...link } = Object.fromEntries(new URLSearchParams(location.search));
    const { state = { link, own: {} }, actions = [] } = earlier ?? {};
    Object.assign(this, { lesson, state, actions, path: location.pathname });
    this.name = history.state?.knnLab ?? randomName();
    if (lang === "en" || lang === "zh") session.set("language", lang);
    const views = [...(session.get("views") ?? []).filter((name) => name !== this.name), this.name];
    for (const name of views.splice(0, views.length - REMEMBERED)) session.remove(`view:${name}`);
    session.set("views", views);
    session.set("latest", { ...session.get("latest"), [lesson]: this.name });
  }

  /** The view that this entry of the browser's history had, as after a reload or Back. */
  static here() {
    return session.get(`view:${history.state?.knnLab}`);
  }

  static latest(lesson) {
    return session.get(`view:${session.get("latest")?.[lesson]}`);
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
    if (!this.timer) this.writeUrl();
  }

  writeUrl() {
    clearTimeout(this.timer);
    this.timer = null;
    const written = this.url === location.href && history.state?.knnLab === this.name;
    if (written || this.left || location.pathname !== this.path) return;
    this.timer = setTimeout(() => this.writeUrl(), URL_DELAY_MS);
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
