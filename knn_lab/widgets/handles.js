// A plot's input: buttons laid over its points, moved by mouse, finger or arrow keys.
//
// Events are {name, kind, id, x, y}. Kinds: move, pick, remove and tap.

import { setText } from "./dom.js";
import { randomName } from "./storage.js";
import { DOUBLE_TAP_MS, keepMoves } from "./touch.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SLACK = 4; // pixels that a pointer may slip and still be a click

export class Handles {
  buttons = new Map();
  held = new Map(); // the places of handles that the user has moved further than Python knows

  constructor(plot) {
    this.plot = plot;
    keepMoves(plot.element, () => this.dragging && this.moved);
    plot.canvas.onpointerdown = (down) => {
      const { follows } = plot.props;
      // A finger on the canvas may be scrolling the page, so only its tap counts.
      this.dragged = follows && down.pointerType !== "touch";
      if (this.dragged) this.drag(down, follows, plot.canvas, true);
    };
    plot.canvas.onclick = (click) => {
      const { name, follows } = plot.props;
      if (!name || this.dragged) return;
      const place = this.placeOf(click, plot.axes);
      if (!follows) return this.isRepeat(click) || this.report("tap", null, place);
      this.gesture = randomName();
      this.move(follows, place);
    };
  }

  show() {
    const { props, element, board, canvas } = this.plot;
    canvas.style.cursor = props.name ? "crosshair" : "";
    if (!this.dragging && board.requests.idle) this.held.clear();
    for (const [id, button] of this.buttons) {
      if (props.handles.some((handle) => handle.id === id)) continue;
      button.remove();
      this.buttons.delete(id);
    }
    for (const handle of props.handles) {
      if (!this.buttons.has(handle.id)) this.buttons.set(handle.id, element.appendChild(this.create(handle.id)));
      const button = this.buttons.get(handle.id);
      button.dataset.testid = `handle-${handle.place ?? handle.id}`;
      button.level = handle.sideways ? handle.y : null;
      button.className = handle.text ? "handle main" : "handle";
      button.ariaLabel = button.title = handle.label;
      setText(button, handle.text);
      this.put(button, this.held.get(handle.id) ?? handle);
    }
  }

  create(id) {
    const button = document.createElement("button");
    button.onpointerdown = (down) => this.drag(down, this.nearest(down), button, false);
    button.onclick = (click) => {
      const picked = click.detail ? this.nearest(click) : id; // a key's click has no place
      if (this.moved || this.isRepeat(click)) return;
      this.report("pick", picked, this.buttons.get(picked).place);
    };
    button.onkeydown = (press) => {
      this.moved = false;
      if (press.key === "Delete" || press.key === "Backspace") this.report("remove", id, button.place);
      if (!ARROWS[press.key]) return;
      press.preventDefault();
      const { x, y } = this.plot.props;
      const [dx, dy] = ARROWS[press.key].map((sign) => sign * (press.shiftKey ? 10 : 1));
      if (!press.repeat) this.gesture = randomName();
      this.move(id, { x: snap(button.place.x + dx * x.step, x), y: snap(button.place.y + dy * y.step, y) });
    };
    return button;
  }

  /** The second half of a double tap. Unlike the board's shield, this lets a drag follow at once. */
  isRepeat(click) {
    const last = this.lastClick;
    this.lastClick = click;
    const near = last && Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < 20;
    return click.detail > 0 && near && click.timeStamp - last.timeStamp < DOUBLE_TAP_MS;
  }

  /** Buttons overlap, and the one on top need not be the one meant. A disc hides what is under it. */
  nearest({ clientX, clientY }) {
    const gaps = [...this.buttons].map(([id, button]) => {
      const { x, y, width, height } = button.getBoundingClientRect();
      const gap = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
      return { id, gap: button.textContent && gap <= width / 2 ? gap - width : gap };
    });
    return gaps.reduce((best, next) => (next.gap <= best.gap ? next : best)).id;
  }

  drag(down, id, target, atOnce) {
    if (down.button !== 0) return;
    const { axes } = this.plot; // the same scale for the whole gesture
    const follow = (pointer) => {
      const far = Math.hypot(pointer.clientX - down.clientX, pointer.clientY - down.clientY) > SLACK;
      if (!this.moved && !far && !atOnce) return;
      const place = this.placeOf(pointer, axes);
      if (!this.moved) this.gesture = randomName();
      this.moved = true;
      if (place.x !== this.held.get(id)?.x || place.y !== this.held.get(id).y) this.move(id, place);
    };
    this.moved = false;
    this.dragging = true;
    target.setPointerCapture(down.pointerId);
    target.onpointermove = follow;
    target.onlostpointercapture = () => {
      target.onpointermove = null;
      this.dragging = false;
    };
    follow(down);
  }

  move(id, place) {
    this.held.set(id, place);
    if (this.buttons.has(id)) this.put(this.buttons.get(id), place);
    this.report("move", id, place);
  }

  put(button, { x, y }) {
    const { axes } = this.plot;
    button.place = { x, y };
    button.style.transform = `translate(${axes.x(x)}px, ${axes.y(button.level ?? y)}px)`;
  }

  placeOf({ clientX, clientY }, axes) {
    const { left, top } = this.plot.canvas.getBoundingClientRect();
    const { x, y } = this.plot.props;
    return { x: snap(axes.x.invert(clientX - left), x), y: snap(axes.y.invert(clientY - top), y) };
  }

  report(kind, id, place) {
    this.plot.board.send({ name: this.plot.props.name, kind, id, ...place }, kind === "move" ? this.gesture : undefined);
  }
}

function snap(value, { low, high, step, least = low }) {
  const steps = Math.min(Math.max(Math.round(value / step), Math.ceil(Math.max(low, least) / step)), Math.floor(high / step));
  return Number((steps * step).toPrecision(14));
}
