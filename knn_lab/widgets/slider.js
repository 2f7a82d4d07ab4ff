// A range input that reports every value while it is held. Python lists its stops.
//
// The track around it takes the pointer. The input itself would move only from its thumb on an
// iPhone, and elsewhere would jump under a finger that only meant to scroll.

import { setText } from "./dom.js";
import { keepMoves } from "./touch.js";

const SLACK = 6; // pixels that a finger moves before its direction is known

export default class Slider {
  constructor(element, board) {
    this.board = board;
    element.innerHTML = `<label><span class="name"></span><span class="value"></span>
      <span class="track"><input type="range"></span></label><div class="marks" aria-hidden="true"></div>`;
    this.name = element.querySelector(".name");
    this.readout = element.querySelector(".value");
    this.input = element.querySelector("input");
    this.marks = element.querySelector(".marks");
    this.input.oninput = () => {
      const { setting, stops, start, step } = this.props;
      const place = Math.round((this.input.valueAsNumber - start) / step);
      this.showPlace(place);
      board.set({ [setting]: stops[place] });
    };
    this.listen(element.querySelector(".track"));
  }

  listen(track) {
    let press = null;
    track.onpointerdown = (down) => {
      if (down.button !== 0) return;
      press = { down, gesture: down.pointerType === "mouse" ? "slide" : "tap" };
      track.setPointerCapture(down.pointerId);
      if (press.gesture === "slide") this.moveTo(down);
    };
    track.onpointermove = (move) => {
      if (move.pointerId !== press?.down.pointerId) return;
      const [across, along] = ["clientX", "clientY"].map((axis) => Math.abs(move[axis] - press.down[axis]));
      if (press.gesture === "tap" && Math.max(across, along) > SLACK) press.gesture = across > along ? "slide" : "scroll";
      if (press.gesture === "slide") this.moveTo(move);
    };
    track.onpointerup = (up) => {
      if (up.pointerId === press?.down.pointerId && press.gesture === "tap") this.moveTo(up);
    };
    track.onlostpointercapture = () => (press = null);
    keepMoves(track, () => press?.gesture === "slide");
  }

  moveTo({ clientX }) {
    const { input } = this;
    const { left, width } = input.getBoundingClientRect();
    const thumb = parseFloat(getComputedStyle(input).getPropertyValue("--thumb"));
    const before = input.value;
    // The input keeps the value within its range, and on a step.
    input.value = Number(input.min) + ((clientX - left - thumb / 2) / (width - thumb)) * (input.max - input.min);
    if (input.value !== before) input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  show(props) {
    const { setting, stops, start, step, value, label, marks } = props;
    const layout = JSON.stringify([setting, label, marks, stops.length]);
    this.props = props;
    if (layout !== this.layout) {
      this.layout = layout;
      const max = (start + step * (stops.length - 1)).toFixed(6);
      Object.assign(this.input, { min: start, max: Number(max), step, ariaLabel: label });
      this.input.dataset.testid = props.testid;
      setText(this.name, label);
      this.marks.replaceChildren(...marks.map(([place, text]) => this.mark(place, text)));
    }
    const asked = stops.indexOf(this.board.valueOf(setting, value));
    const place = asked >= 0 ? asked : stops.indexOf(value);
    if (Math.round((this.input.valueAsNumber - start) / step) !== place) {
      this.input.value = start + place * step;
    }
    this.showPlace(place);
  }

  showPlace(place) {
    const text = (this.props.texts ?? this.props.stops)[place];
    setText(this.readout, text);
    this.input.ariaValueText = text;
    this.input.style.setProperty("--share", this.share(place));
  }

  mark(place, text) {
    const mark = Object.assign(document.createElement("span"), { textContent: text });
    mark.style.setProperty("--share", this.share(place));
    return mark;
  }

  share(place) {
    return place / Math.max(this.props.stops.length - 1, 1);
  }
}
