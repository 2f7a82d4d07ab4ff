// Hundreds of points take most of a frame to draw, and seldom change: keep their picture.

import { drawLayer } from "./layers.js";

export const isCrowd = (layer) => layer.kind === "points" && layer.x.length > 150 && !layer.spoiler;

export class Crowd {
  canvas = document.createElement("canvas");

  picture(pen, layer, axes, theme) {
    const { width, height } = pen.canvas;
    const corners = [axes.x(1), axes.x(2), axes.y(1), axes.y(2), axes.left, axes.bottom];
    const drawn = [width, height, corners, Object.values(theme), Object.values(layer)];
    if (!same(drawn, this.drawn)) {
      this.drawn = drawn;
      const own = Object.assign(this.canvas, { width, height }).getContext("2d");
      own.setTransform(pen.getTransform());
      own.font = pen.font;
      drawLayer(own, layer, axes, theme);
    }
    return this.canvas;
  }
}

function same(a, b) {
  if (Object.is(a, b)) return true;
  return typeof a === "object" && a?.length >= 0 && a.length === b?.length && a.every((item, i) => same(item, b[i]));
}
