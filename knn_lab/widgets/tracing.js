// Copies elements onto a canvas, where the browser has laid them out: boxes, text and canvases.

export const CONTROLS = ".options, .teach, .chosen, .field, button.quiet, .handle:not(.main), progress, .sheet > span";

/** `sharp` has a ready picture for some elements, to stand for their canvas or their content. */
export function trace(pen, element, sharp) {
  const style = getComputedStyle(element);
  if (style.display === "none" || style.visibility === "hidden" || element.matches(CONTROLS)) return;
  const box = element.getBoundingClientRect();
  const area = [box.left, box.top, box.width, box.height];
  pen.save();
  pen.globalAlpha *= style.opacity;
  paintBox(pen, box, style);
  if (style.overflow !== "visible") {
    pen.beginPath();
    pen.rect(...area);
    pen.clip();
  }
  if (sharp.has(element)) {
    pen.drawImage(sharp.get(element), ...area);
    for (const handle of element.querySelectorAll(".handle")) trace(pen, handle, sharp);
  } else if (element.tagName === "CANVAS") {
    if (element.width) pen.drawImage(element, ...area);
  } else {
    for (const child of element.childNodes) child instanceof Text ? paintText(pen, child, style) : trace(pen, child, sharp);
  }
  pen.restore();
}

function paintBox(pen, { left, top, right, bottom, width, height }, style) {
  const radius = parseFloat(style.borderTopLeftRadius) * (style.borderTopLeftRadius.endsWith("%") ? width / 100 : 1);
  const outline = (out) => {
    pen.beginPath();
    pen.roundRect(left - out, top - out, width + 2 * out, height + 2 * out, radius && Math.max(0, radius + out));
  };
  const stroke = (strokeStyle, lineWidth, kind) => {
    pen.setLineDash(kind === "dashed" ? [5, 3] : []);
    if (lineWidth) Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  };
  const corners = [...style.clipPath.matchAll(/([\d.]+)% ([\d.]+)%/g)]; // a class's marker
  pen.beginPath();
  if (!corners.length) outline(0);
  for (const [, x, y] of corners) pen.lineTo(left + (width * x) / 100, top + (height * y) / 100);
  pen.fillStyle = style.backgroundColor;
  pen.fill();
  const colors = style.backgroundImage.match(/^(repeating-)?linear-gradient\((45|90)deg/) && style.backgroundImage.match(/rgba?\(.*?\)/g);
  if (colors) {
    const stripes = style.backgroundImage.startsWith("repeating");
    const stops = stripes ? [...colors, ...colors, ...colors, ...colors] : colors;
    const gradient = pen.createLinearGradient(left, top, right, stripes ? bottom : top);
    stops.forEach((color, i) => gradient.addColorStop(i / (stops.length - 1), color));
    Object.assign(pen, { fillStyle: gradient }).fill();
  }

  const [, ringColor, ring] = style.boxShadow.match(/^(.*\)) 0px 0px 0px ([\d.]+)px/) ?? [];
  if (ring) {
    outline(ring / 2);
    stroke(ringColor, Number(ring));
  }
  const border = (side) => [style[`border${side}Color`], parseFloat(style[`border${side}Width`]), style[`border${side}Style`]];
  if (radius) {
    outline(-border("Top")[1] / 2);
    return stroke(...border("Top"));
  }
  const middle = top + border("Top")[1] / 2;
  const sides = { Top: [left, middle, right, middle], Bottom: [left, bottom, right, bottom], Left: [left, top, left, bottom], Right: [right, top, right, bottom] };
  for (const [side, [x, y, toX, toY]] of Object.entries(sides)) {
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(toX, toY);
    stroke(...border(side));
  }
}

function paintText(pen, node, style) {
  const font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  Object.assign(pen, { font, fillStyle: style.color, textBaseline: "alphabetic" });
  const range = new Range();
  const write = (text, start) => {
    range.setStart(node, start);
    range.setEnd(node, start + text.length);
    const boxes = [...range.getClientRects()].filter(({ width }) => width);
    const letters = [...text.matchAll(/./gu)];
    if (letters.length > 1 && (boxes.length > 1 || style.letterSpacing !== "normal")) {
      return letters.forEach((letter) => write(letter[0], start + letter.index));
    }
    if (!boxes.length) return;
    const { left, top, width, height } = boxes.at(-1);
    const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = pen.measureText(text);
    const baseline = top + (height + above - below) / 2;
    pen.fillText(text, left, baseline, width);
    if (style.textDecorationLine === "underline") pen.fillRect(left, baseline + 2, width, 1);
  };
  for (const word of node.data.matchAll(/\S+/g)) write(word[0], word.index);
}
