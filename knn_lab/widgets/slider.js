// A range input that reports every value while it is held. Python lists its stops.

export default class Slider {
  constructor(element, board) {
    this.board = board;
    element.innerHTML = `<label><span class="name"></span><span class="value"></span>
      <input type="range"></label><div class="marks" aria-hidden="true"></div>`;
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
      this.name.textContent = label;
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
    if (this.readout.textContent !== text) this.readout.textContent = text;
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
