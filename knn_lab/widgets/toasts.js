// Messages that stay in view wherever the page is scrolled to. Each is a node, as from nodes.py.

const node = (tag, attributes, ...children) => ({ tag, attributes, children });

export class Toasts {
  closed = new Set();
  saved = null;

  nodes({ notices, words }, offline, stale) {
    const shown = [...notices, this.saved?.href];
    for (const key of this.closed) if (!shown.includes(key)) this.closed.delete(key);
    const closable = (key, ...content) => {
      const close = node("button", { class: "quiet", "aria-label": words.close, click: { close: key } }, "✕");
      return !this.closed.has(key) && node("div", { class: "notice" }, node("p", { role: "alert" }, ...content), close);
    };
    const { href, name } = this.saved ?? {};
    const link = node("a", { href, download: name, "data-testid": "saved" }, name);
    return node(
      "div",
      { class: "toasts" },
      offline && node("p", { class: "notice offline", role: "status", "data-testid": "offline" }, words.offline, " ", stale && words.stale),
      notices.map((text) => closable(text, text)),
      Boolean(href) && closable(href, words.saved, " ", link, " ", !isSecureContext && words.blocked),
    );
  }
}
