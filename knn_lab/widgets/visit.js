// One visitor's state on one lesson: `link` lives in the URL, and `own` in this browser tab.

const STORE_DELAY_MS = 120; // browsers limit how often a page may rewrite its URL

export class Visit {
  constructor(view) {
    this.storageKey = `knn-lab:${view.lesson}`;
    this.path = location.pathname;
    this.link = { ...view.link };
    this.writtenLanguage = view.language;
    this.own = JSON.parse(sessionStorage.getItem(this.storageKey)) ?? {};
  }

  /** Adopt Python's changes, except where the user has moved on since the request. */
  apply(view, request) {
    for (const key of Object.keys({ ...request.link, ...view.link })) {
      if (this.link[key] === request.link[key]) this.link[key] = view.link[key];
    }
    for (const [key, value] of Object.entries(view.ownChanges)) {
      if (this.own[key] === request.own[key]) this.own[key] = value;
    }
  }

  /** Write now, and at most once more after each short delay. */
  store(language) {
    this.language = language;
    this.unstored = true;
    if (!this.timer) this.write();
  }

  write() {
    this.timer = null;
    if (!this.unstored || location.pathname !== this.path) return;
    this.unstored = false;
    this.timer = setTimeout(() => this.write(), STORE_DELAY_MS);
    if (this.url !== location.href) history.replaceState(history.state, "", this.url);
    sessionStorage.setItem(this.storageKey, JSON.stringify(this.own));
    // Streamlit keeps its own copy of the URL, from which a restarted server takes the language.
    if (this.language !== this.writtenLanguage) dispatchEvent(new PopStateEvent("popstate"));
    this.writtenLanguage = this.language;
  }

  get url() {
    const url = new URL(this.path, location.href);
    const settings = Object.entries({ ...this.link, lang: this.language });
    url.search = new URLSearchParams(settings.filter(([, value]) => value != null));
    return url.href;
  }
}
