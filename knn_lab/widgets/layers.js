// How each kind of layer in plots.py is drawn.

import { classColor, classShape } from "./marks.js";
import { smoothOutlines } from "./regions.js";

const TIE = 255;
const RAMP = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]]; // viridis

/** A colour is a class's number, or a name from the theme. */
const colorOf = (color, theme) => (typeof color === "number" ? classColor(color) : theme[color]);
const at = (values, i) => (typeof values === "object" && values !== null ? values[i] : values);

function rampColor(level) {
  const place = (Math.min(level, 254) / 254) * (RAMP.length - 1);
  const low = Math.min(Math.floor(place), RAMP.length - 2);
  return RAMP[low].map((from, i) => Math.round(from + (RAMP[low + 1][i] - from) * (place - low)));
}

const pixel = ([red, green, blue], alpha) => (alpha << 24) | (blue << 16) | (green << 8) | red;
const RAMP_PIXELS = Uint32Array.from({ length: 256 }, (_, level) => pixel(rampColor(level), 130));
const STRIPE = 12; // pixels from one stripe of a tie to the next
const scratch = document.createElement("canvas");

/** A small picture, from each pixel's colour. */
function painted(width, height, colorAt) {
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) pixels[y * width + x] = colorAt(x, y);
  Object.assign(scratch, { width, height }).getContext("2d").putImageData(image, 0, 0);
  return scratch;
}

const tieStripe = (x, y) => pixel([128, 128, 128], (x + y) % STRIPE < STRIPE / 2 ? 110 : 25);

function regions(pen, { cells, columns, ramp }, { left, top, right, bottom }) {
  const rows = cells.length / columns;
  if (ramp) {
    const levels = painted(columns, rows, (x, y) => RAMP_PIXELS[cells[(rows - 1 - y) * columns + x]]);
    return pen.drawImage(levels, left, top, right - left, bottom - top);
  }
  const { loops, x, y } = smoothOutlines(cells, columns);
  const [across, up] = [(right - left) / columns, (top - bottom) / rows];
  for (const [label, ofClass] of loops) {
    pen.beginPath();
    for (const loop of ofClass) {
      loop.forEach((corner, i) => pen[i ? "lineTo" : "moveTo"](left + across * x(corner), bottom + up * y(corner)));
    }
    pen.fillStyle = label === TIE ? pen.createPattern(painted(STRIPE, STRIPE, tieStripe), "repeat") : `${classColor(label)}42`;
    pen.fill();
  }
}

function trace(pen, x, y, size, shape) {
  pen.beginPath();
  if (shape) for (const [dx, dy] of shape) pen.lineTo(x + size * dx, y + size * dy);
  else pen.arc(x, y, size, 0, 2 * Math.PI);
  pen.closePath();
}

// Stamping a ready-made marker is several times quicker than filling its outline.
const stamps = new Map();

function stamp(fill, shape, size, style, theme, density) {
  const key = [fill, shape, size, style, theme.paper, theme.ink, density].join();
  if (stamps.has(key)) return stamps.get(key);
  const reach = Math.ceil(size * 1.3 + 3);
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 2 * reach * density;
  const pen = canvas.getContext("2d");
  pen.scale(density, density);
  pen.lineJoin = "round";
  pen.lineWidth = style === "ring" ? 2.5 : 1.5;
  trace(pen, reach, reach, size, shape === null ? null : classShape(shape));
  pen.fillStyle = fill;
  if (style !== "ring") pen.fill();
  pen.strokeStyle = { ring: fill, outlined: theme.ink }[style] ?? theme.paper;
  if (style !== "plain" || size > 4) pen.stroke();
  return stamps.set(key, { canvas, reach }).get(key);
}

function points(pen, { x, y, classes, levels, color, size, alpha, style, shown, texts }, axes, theme) {
  const narrow = axes.right - axes.left < 340 && x.length > 100;
  const markers = [];
  pen.fillStyle = theme.ink;
  pen.textAlign = "center";
  for (let i = 0; i < x.length; i++) {
    if (shown && !shown[i]) continue;
    const kind = (classes ?? levels)?.[i] ?? 0;
    const { canvas, reach } = (markers[kind] ??= stamp(
      classes ? classColor(kind) : levels ? `rgb(${rampColor(kind)})` : colorOf(color, theme),
      classes ? kind : null, narrow ? size * 0.75 : size, style, theme, pen.getTransform().a,
    ));
    const [px, py] = [axes.x(x[i]), axes.y(y[i])];
    pen.globalAlpha = at(alpha, i);
    pen.drawImage(canvas, px - reach, py - reach, 2 * reach, 2 * reach);
    if (texts) pen.fillText(texts[i], px, py - reach - 1);
  }
}

function stroke(pen, { color, width, dashed, alpha }, theme) {
  Object.assign(pen, { strokeStyle: colorOf(color, theme), lineWidth: width, globalAlpha: alpha });
  pen.lineJoin = "round";
  pen.setLineDash(dashed ? [6, 5] : []);
  pen.stroke();
}

function line(pen, layer, axes, theme) {
  pen.beginPath();
  layer.x.forEach((x, i) => pen.lineTo(axes.x(x), axes.y(layer.y[i])));
  stroke(pen, layer, theme);
}

function band(pen, { x, low, high, color }, axes, theme) {
  pen.beginPath();
  for (let i = 0; i < x.length; i++) pen.lineTo(axes.x(x[i]), axes.y(high[i]));
  for (let i = x.length - 1; i >= 0; i--) pen.lineTo(axes.x(x[i]), axes.y(low[i]));
  Object.assign(pen, { fillStyle: colorOf(color, theme), globalAlpha: 0.18 });
  pen.fill();
}

function rays(pen, layer, axes, theme) {
  layer.x.forEach((x, i) => {
    pen.beginPath();
    pen.moveTo(axes.x(layer.origin[0]), axes.y(layer.origin[1]));
    pen.lineTo(axes.x(x), axes.y(layer.y[i]));
    stroke(pen, { ...layer, color: at(layer.color, i) }, theme);
  });
}

function outline(pen, layer, axes, theme) {
  const { centre, size, x, y, fill } = layer;
  pen.beginPath();
  x.forEach((dx, i) => pen.lineTo(axes.x(centre[0] + size * dx), axes.y(centre[1] + size * y[i])));
  pen.closePath();
  Object.assign(pen, { fillStyle: colorOf(layer.color, theme), globalAlpha: fill });
  if (fill) pen.fill();
  stroke(pen, layer, theme);
}

function outlines(pen, layer, axes, theme) {
  layer.size.forEach((size, i) => {
    if (layer.shown && !layer.shown[i]) return;
    outline(pen, { ...layer, centre: layer.centre[i], size }, axes, theme);
  });
}

function rule(pen, layer, axes, theme) {
  const upright = layer.x !== null;
  const place = upright ? axes.x(layer.x) : axes.y(layer.y);
  pen.beginPath();
  pen.moveTo(...(upright ? [place, axes.top] : [axes.left, place]));
  pen.lineTo(...(upright ? [place, axes.bottom] : [axes.right, place]));
  stroke(pen, layer, theme);
  Object.assign(pen, { fillStyle: theme.ink, globalAlpha: 0.85 });
  const onLeft = !upright || place > (axes.left + axes.right) / 2;
  pen.textAlign = onLeft ? "right" : "left";
  if (upright) pen.fillText(layer.text, place + (onLeft ? -6 : 6), axes.top + 16);
  else pen.fillText(layer.text, axes.right - 8, place + (place < axes.top + 22 ? 16 : -6));
}

function boxes(pen, layer, axes, theme) {
  layer.left.forEach((_, i) => {
    if (layer.shown && !layer.shown[i]) return;
    const [left, top] = [axes.x(layer.left[i]), axes.y(layer.top[i])];
    const color = at(layer.color, i);
    pen.beginPath();
    pen.rect(left, top, axes.x(layer.right[i]) - left, axes.y(layer.bottom[i]) - top);
    Object.assign(pen, { fillStyle: colorOf(color, theme), globalAlpha: layer.fill });
    pen.fill();
    if (layer.width) stroke(pen, { ...layer, color }, theme);
  });
}

const LAYERS = { regions, points, line, band, rays, outline, outlines, rule, boxes };

export function drawLayer(pen, layer, axes, theme) {
  const { left, top, right, bottom } = axes;
  const overhang = layer.kind === "points" ? 12 : 0; // a marker on the edge stays whole
  pen.save();
  pen.beginPath();
  pen.rect(left - overhang, top - overhang, right - left + 2 * overhang, bottom - top + 2 * overhang);
  pen.clip();
  LAYERS[layer.kind](pen, layer, axes, theme);
  pen.restore();
}
