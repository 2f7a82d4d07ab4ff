// Loaded once a tab: the styles, then the board.

import { styleClasses } from "./marks.js";

export { update } from "./board.js";

export function loadStyles(names) {
  styleClasses();
  return Promise.all(names.map((name) => new Promise((done) => {
    // The lesson works on without a sheet that fails, and opening/first.js says so.
    const sheet = { rel: "stylesheet", href: new URL(name, import.meta.url), onload: done, onerror: done };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  })));
}
