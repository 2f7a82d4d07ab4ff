// Makes the page match a tree of nodes from nodes.py. Text is only ever set as text.

import { randomName } from "./storage.js";

const widgets = {};

/** A widget is a module whose default export is a class: constructor(element, board), show(props). */
export async function loadWidgets(names) {
  for (const name of names) widgets[name] ??= (await import(`./${name}.js`)).default;
}

/** Keeps the text's node: a new one would make the browser try every `:has()` rule again. */
export function setText(element, text) {
  const node = element.firstChild ?? element.appendChild(new Text());
  if (node.data !== text) node.data = text;
}

export function patch(parent, children, board) {
  let next = parent.firstChild;
  const removeUpTo = (end) => {
    while (next !== end) {
      const gone = next;
      next = gone.nextSibling;
      gone.remove();
    }
  };
  for (const node of children.flat(Infinity)) {
    if (node === null || node === false) continue;
    const kind = typeof node === "object" ? `${node.tag} ${node.widget} ${node.key}` : "text";
    if (node.key) {
      // Keep an element that only moved along: it may hold the focus, or a finger.
      let later = next;
      while (later && later.kind !== kind) later = later.nextSibling;
      if (later) removeUpTo(later);
    }
    const element = next?.kind === kind ? next : parent.insertBefore(create(node, kind, board), next);
    if (kind !== "text") fill(element, node, board);
    else if (element.data !== String(node)) element.data = node;
    next = element.nextSibling;
  }
  removeUpTo(null);
}

function create(node, kind, board) {
  const element = kind === "text" ? new Text() : document.createElement(node.tag);
  if (node.widget) element.widget = new widgets[node.widget](element, board);
  return Object.assign(element, { kind, shown: {} });
}

function fill(element, node, board) {
  const { click, sets, value, spoiler, held, undoes, ...attributes } = node.attributes;
  if (undoes) attributes.disabled = !board.canUndo;
  for (const name in { ...element.shown, ...attributes }) {
    const wanted = attributes[name] ?? false;
    if (wanted === element.shown[name]) continue;
    if (wanted === false) element.removeAttribute(name);
    else element.setAttribute(name, wanted === true ? "" : wanted);
  }
  element.shown = attributes;
  if (node.widget) element.widget.show(node.props);
  else if (!held) patch(element, node.children, board);
  element.onclick = click ? (tap) => act(click, tap, board) : null;
  if (sets) bind(element, sets, value, board);
  else if (value !== undefined) element.setAttribute("value", value);
}

async function act(click, tap, board) {
  const { set, keep, event, go, language, close, forget, scrollTo, copyLink, repeats } = click;
  if (go && (tap.ctrlKey || tap.metaKey)) return; // a new tab, by the link's own address
  tap.preventDefault();
  if (!repeats) board.shield(tap);
  if (forget) board.forget();
  if (event) board.send(event);
  if (keep) board.act({ link: set, own: keep });
  else if (set) board.set(set);
  if (go) board.go(go);
  if (language) board.speak(language);
  if (close) board.paint(board.toasts.closed.add(close));
  if (scrollTo) board.reveal(scrollTo);
  if (copyLink) (await import("./share.js")).copyLink(board, copyLink);
}

function bind(field, key, value, board) {
  field.oninput = () => {
    if (field.tagName !== "SELECT") field.typing ??= randomName();
    if (field.value !== "" && !field.validity.badInput) board.set({ [key]: field.value }, field.typing);
  };
  field.onblur = () => {
    field.typing = null;
    if (field.value === "") field.value = value;
  };
  if (!field.typing) field.value = board.valueOf(key, value);
}
