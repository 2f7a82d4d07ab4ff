// The drawing pad, for mouse, pen, finger and keyboard. It keeps the strokes; Python inks the pixels.

import { colors, fillPixels, inked, unitCanvas } from "./digit-ink.js";
import { setText } from "./dom.js";
import { keepMoves } from "./touch.js";

const SIDE = 32;
const PEN_WIDTH = 2.4 / SIDE;
const SMALLEST_MOVE = 0.006;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const BLANK = { strokes: [], picture: null, example: null };
const MOST_EARLIER = 50_000; // characters of earlier pads, which travel with every request

export default class DigitPad {
  cursor = [0.5, 0.25];
  pen = null; // the pointer that is drawing, or "keys"

  constructor(element, board) {
    this.board = board;
    element.innerHTML = `<div class="sheet"><span aria-hidden="true"></span>
      <canvas data-testid="digit-pad" tabindex="0" role="application"></canvas></div>
      <div class="options"><button data-testid="undo-pad"></button>
      <button data-testid="clear-pad"></button><button data-testid="example-digit"></button></div>`;
    [this.hint, this.canvas] = element.querySelector(".sheet").children;
    const [undo, clear, example] = element.querySelectorAll("button");
    this.buttons = { undo, clear, example };
    const press = (work) => (tap) => work(board.shield(tap));
    undo.onclick = press(() => this.undo());
    clear.onclick = () => this.replace(BLANK); // a second tap finds nothing to clear
    example.onclick = press(() => this.nextExample());
    this.listen(this.canvas);
    new ResizeObserver(() => {
      this.size = this.canvas.clientWidth; // asking while the page is patched would lay it out twice
      this.draw();
    }).observe(this.canvas);
  }

  listen(canvas) {
    keepMoves(canvas, () => true);
    canvas.onpointerdown = (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      this.begin(event.pointerId, this.place(event));
    };
    canvas.onpointermove = (event) => {
      if (event.pointerId !== this.pen) return;
      const moves = event.getCoalescedEvents?.() ?? []; // absent over plain HTTP
      this.extend((moves.length ? moves : [event]).map((move) => this.place(move)));
    };
    canvas.onlostpointercapture = canvas.onpointerup = (event) => this.lift(event.pointerId);
    canvas.onkeydown = (event) => this.press(event);
    canvas.onfocus = canvas.onblur = () => {
      this.lift("keys");
      this.draw();
    };
  }

  /** Arrows move the pen. Space or Enter lowers and lifts it. */
  press(event) {
    const arrow = ARROWS[event.key];
    if (arrow) {
      this.cursor = this.cursor.map((at, axis) => onPad(at + (2 * arrow[axis]) / SIDE));
      if (this.pen === "keys") this.extend([this.cursor]);
    } else if (event.key !== " " && event.key !== "Enter") return;
    else if (this.pen === "keys") this.lift("keys");
    else this.begin("keys", this.cursor);
    event.preventDefault();
    this.draw();
  }

  place({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [onPad((clientX - left) / width), onPad((clientY - top) / height)];
  }

  get state() {
    const { own, link } = this.board.visit;
    return { strokes: own.strokes ?? [], picture: own.picture ?? null, example: link.example ?? null };
  }

  get blank() {
    const { strokes, picture, example } = this.state;
    return !strokes.length && !picture && example === null;
  }

  begin(pen, point) {
    this.pen = pen;
    this.change({ strokes: [...this.state.strokes, [point]] });
  }

  extend(points) {
    const { strokes } = this.state;
    const stroke = [...(strokes.at(-1) ?? [])];
    for (const [x, y] of points) {
      const [lastX, lastY] = stroke.at(-1) ?? [Infinity, Infinity];
      if (Math.hypot(x - lastX, y - lastY) >= SMALLEST_MOVE) stroke.push([x, y]);
    }
    if (stroke.length !== strokes.at(-1)?.length) this.change({ strokes: [...strokes.slice(0, -1), stroke] });
  }

  lift(pen) {
    if (pen !== this.pen) return;
    this.pen = null;
    if (!this.board.requests.idle) this.change({ strokes: this.state.strokes }); // it no longer gives way
  }

  /** The pads that Clear, Example, a mistake or a photo replaced, oldest first. */
  get earlier() {
    return this.board.visit.own.earlier ?? [];
  }

  /** Takes back the last stroke, or else the last replacement. */
  undo() {
    const { state, earlier } = this;
    if (state.strokes.length) this.change({ strokes: state.strokes.slice(0, -1), earlier });
    else this.change({ ...earlier.at(-1), earlier: earlier.slice(0, -1) });
  }

  nextExample() {
    const { examples } = this.props;
    const example = examples[(examples.indexOf(this.board.visit.own.last_example) + 1) % examples.length];
    this.replace({ ...BLANK, example, last_example: example });
  }

  replace(state) {
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    const earlier = [...this.earlier, this.state];
    while (earlier.length > 1 && JSON.stringify(earlier).length > MOST_EARLIER) earlier.shift();
    this.change({ ...state, earlier });
  }

  /** Only what changes is sent, so a stroke cannot wipe a photo that Python has just read. */
  change({ example, ...own }) {
    const link = example === undefined ? {} : { example };
    this.board.act({ link, own, series: "pad", passing: this.pen !== null });
    this.draw();
  }

  show(props) {
    this.props = props;
    this.canvas.setAttribute("aria-label", props.words.label);
    setText(this.hint, props.words.hint);
    for (const name in this.buttons) setText(this.buttons[name], props.words[name]);
    this.draw();
  }

  draw() {
    const { canvas, props, blank } = this;
    if (!canvas.isConnected) return;
    const context = unitCanvas(canvas, (this.size ??= canvas.clientWidth));
    const { ink, accent } = colors(canvas);
    this.hint.hidden = !blank;
    this.buttons.undo.disabled = !this.state.strokes.length && !this.earlier.length;
    const outdated = this.board.visit.actions.some(({ changes }) => changes.own?.earlier); // ink has gone since
    // The line shows at once. The pixels follow with Python's answer.
    context.globalAlpha = props.before ? 0.15 : 0.6;
    context.beginPath();
    for (const stroke of this.state.strokes) {
      context.moveTo(stroke[0][0] - 1e-3, stroke[0][1]); // so that a dot has a length
      for (const point of stroke) context.lineTo(...point);
    }
    Object.assign(context, { strokeStyle: ink, lineWidth: PEN_WIDTH }).stroke();
    for (const [bitmap, alpha] of [[props.before, 0.15], [props.ink, 1]]) {
      context.globalAlpha = alpha;
      if (bitmap && !outdated) fillPixels(context, SIDE, ink, (pixel) => inked(bitmap, pixel));
    }
    if (!canvas.matches(":focus-visible")) return;
    context.beginPath();
    context.arc(...this.cursor, PEN_WIDTH / 2, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: accent, fillStyle: accent, lineWidth: 0.01 }).stroke();
    if (this.pen === "keys") context.fill();
  }
}

const onPad = (value) => Math.round(1000 * Math.min(1, Math.max(0, value))) / 1000;
