// A Plotly figure, for what the canvas plots cannot draw. Plotly is large, so it loads on demand.

let plotly;

export default class Figure {
  constructor(element) {
    this.element = element;
  }

  async show({ script, data, layout }) {
    plotly ??= new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src: script, onload })));
    await plotly;
    const { color, fontFamily } = getComputedStyle(this.element);
    const themed = { ...layout, font: { color, family: fontFamily }, paper_bgcolor: "#0000" };
    Plotly.react(this.element, data, themed, { displayModeBar: false, responsive: true });
  }

  /** The figure as it is turned now, with `scale` pixels to each of the page's. */
  async snapshot(scale) {
    await plotly;
    const { clientWidth: width, clientHeight: height } = this.element;
    const image = Object.assign(new Image(), { src: await Plotly.toImage(this.element, { width, height, scale }) });
    await image.decode();
    return image;
  }
}
