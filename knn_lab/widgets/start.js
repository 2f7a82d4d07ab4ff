// Loaded once a tab: the styles, then the board.

import { styleClasses } from "./marks.js";

export { update } from "./board.js";

export function loadStyles(names) {
  styleClasses();
  return Promise.all(names.map((name) => new Promise((onload) => {
    const href = new URL(name, import.meta.url);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload }));
  })));
}
