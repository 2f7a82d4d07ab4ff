// Where values fall on a canvas, and the ticks that say so.

const GAP = 6;

export function fitAxes(pen, { x, y, aspect }, width, height, zoom) {
  const line = 20 * zoom; // of text
  const yTicks = ticks(y, height / 70 / zoom);
  const labelWidth = Math.max(20, ...yTicks.map(([, text]) => pen.measureText(text).width));
  // Rounding keeps the plot still while its labels change a little.
  let left = 12 * Math.ceil(labelWidth / 12) + GAP + (y.title ? line : 0);
  let right = width - 14;
  const top = line / 2;
  let bottom = height - line - 2 - (x.title ? line : 0);
  if (aspect) {
    const spare = right - left - aspect * (bottom - top);
    if (spare > 0) [left, right] = [left + spare / 2, right - spare / 2];
    else bottom = top + (right - left) / aspect;
  }
  return {
    left, right, top, bottom, labelWidth, yTicks, line,
    xTicks: ticks(x, (right - left) / 75 / zoom),
    x: scale(x, left, right),
    y: scale(y, bottom, top),
  };
}

function scale({ low, high, log }, from, to) {
  const [warp, unwarp] = log ? [Math.log, Math.exp] : [Number, Number];
  const [start, span] = [warp(low), warp(high) - warp(low) || 1];
  const toPixel = (value) => from + ((warp(value) - start) / span) * (to - from);
  toPixel.invert = (pixel) => unwarp(start + ((pixel - from) / (to - from)) * span);
  return toPixel;
}

function ticks({ low, high, log, percent, whole, named }, room) {
  if (named) return named;
  const values = log ? logSteps(low, high, room) : roundSteps(low, high, room, whole);
  const format = { style: percent ? "percent" : "decimal", maximumSignificantDigits: 10 };
  const formatter = (FORMATTERS[format.style] ??= new Intl.NumberFormat("en", format));
  return values.map((value) => [value, formatter.format(value + 0)]);
}
const FORMATTERS = {};

function roundSteps(low, high, room, whole) {
  const rough = Math.max((high - low) / Math.max(room, 3), whole ? 1 : Number.MIN_VALUE);
  const step = [1, 2, 5, 10].map((m) => m * 10 ** Math.floor(Math.log10(rough))).find((s) => s >= rough * 0.8);
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return count < 100 ? Array.from({ length: count }, (_, i) => (first + i) * step) : [];
}

function logSteps(low, high, room) {
  const multiples = Math.log10(high / low) * 2 > room ? [1] : [1, 3];
  const values = [];
  for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power++) {
    values.push(...multiples.map((multiple) => multiple * 10 ** power));
  }
  return values.filter((value) => value >= low && value <= high);
}

export function drawAxes(pen, axes, { x, y }, theme) {
  const { left, right, top, bottom, line } = axes;
  pen.save();
  pen.fillStyle = pen.strokeStyle = theme.ink;
  pen.globalAlpha = 0.08;
  for (const [value] of axes.xTicks) pen.fillRect(Math.round(axes.x(value)), top, 1, bottom - top);
  for (const [value] of axes.yTicks) pen.fillRect(left, Math.round(axes.y(value)), right - left, 1);
  pen.globalAlpha = 0.3;
  pen.strokeRect(left, top, right - left, bottom - top);

  pen.globalAlpha = 0.8;
  pen.textBaseline = "middle";
  pen.textAlign = "right";
  for (const [value, text] of axes.yTicks) pen.fillText(text, left - GAP, axes.y(value));
  pen.textAlign = "center";
  for (const [value, text] of axes.xTicks) {
    const furthest = right + 14 - pen.measureText(text).width / 2;
    pen.fillText(text, Math.min(axes.x(value), furthest), bottom + 0.7 * line);
  }
  pen.globalAlpha = 1;
  pen.fillText(x.title, (left + right) / 2, bottom + 1.65 * line, right - left);
  pen.translate(left - 12 * Math.ceil(axes.labelWidth / 12) - GAP - line / 2 - 1, (top + bottom) / 2);
  pen.rotate(-Math.PI / 2);
  pen.fillText(y.title, 0, 0, bottom - top + 20);
  pen.restore();
}
