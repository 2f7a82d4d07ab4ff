// A canvas plot: axes, then the layers that plots.py describes, then handles to drag.

import { drawAxes, fitAxes } from "./axes.js";
import { Crowd, isCrowd } from "./crowd.js";
import { Handles } from "./handles.js";
import { drawLayer } from "./layers.js";

export default class Plot {
  constructor(element, board) {
    this.element = element;
    this.board = board;
    this.canvas = element.appendChild(document.createElement("canvas"));
    this.canvas.role = "img";
    this.crowd = new Crowd();
    this.handles = new Handles(this);
    new ResizeObserver(([{ contentRect }]) => {
      const changed = contentRect.width !== this.size?.width || contentRect.height !== this.size.height;
      this.size = contentRect;
      if (changed) this.draw();
    }).observe(element);
  }

  show(props) {
    this.props = props;
    this.canvas.ariaLabel = props.label;
    this.draw();
  }

  draw() {
    const { width, height } = (this.size ??= this.element.getBoundingClientRect());
    if (!width || !height) return;
    this.drawOn(this.canvas, Math.min(devicePixelRatio, 2), this.crowd);
    this.handles.show();
  }

  /** The same picture with `density` pixels to each of the page's, for saving. */
  snapshot(density) {
    const canvas = document.createElement("canvas");
    this.drawOn(canvas, density, new Crowd());
    return canvas;
  }

  drawOn(canvas, density, crowd) {
    const { props, size: { width, height } } = this;
    const pixels = [Math.round(width * density), Math.round(height * density)];
    if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;

    const pen = canvas.getContext("2d");
    const theme = themeOf(this.element);
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, width, height);
    const zoom = Math.max(1, parseFloat(getComputedStyle(document.documentElement).fontSize) / 16);
    pen.font = `${width < 420 && zoom === 1 ? 12 : 14 * zoom}px ${theme.font}`;
    this.axes = fitAxes(pen, props, width, height, zoom);
    drawAxes(pen, this.axes, props, theme);

    for (const layer of props.layers.flat().map((each) => enlarged(each, zoom))) {
      if (!layer) continue;
      if (isCrowd(layer)) pen.drawImage(crowd.picture(pen, layer, this.axes, theme), 0, 0, width, height);
      else drawLayer(pen, layer, this.axes, theme);
    }
  }
}

/** On the projector, markers and lines grow with the type. */
function enlarged(layer, zoom) {
  if (!layer || zoom === 1) return layer;
  return layer.kind === "points" ? { ...layer, size: layer.size * zoom } : { ...layer, width: layer.width * zoom };
}

function themeOf(element) {
  const style = getComputedStyle(element);
  return {
    font: style.fontFamily,
    ink: style.color,
    paper: style.getPropertyValue("--st-background-color"),
    accent: style.getPropertyValue("--st-primary-color"),
    muted: "#858b98",
    alert: "#e0245e",
  };
}
