// A small picture of what the model sees, alone or laid over a neighbour's.

import { colors, drawStars, fillPixels, inked, unitCanvas } from "./digit-ink.js";
import { classColor } from "./marks.js";

const NEIGHBOR_COLOR = classColor(3);
const SIZE = 128; // CSS scales it, so that fifty of them need no measuring

export default class DigitPicture {
  constructor(element, board) {
    this.board = board;
    this.canvas = element.appendChild(document.createElement("canvas"));
    this.canvas.setAttribute("role", "img");
  }

  show({ label, shown, other, heat, behind }) {
    const { root } = this.board;
    const content = [shown?.bits, shown?.stars, other?.bits, other?.stars, heat, behind?.bits, root.style.colorScheme].join("|");
    this.canvas.setAttribute("aria-label", label);
    if (content === this.content) return;
    this.content = content;
    const context = unitCanvas(this.canvas, SIZE);
    if (behind) fillPixels(context, behind.side, "#8884", (pixel) => inked(behind, pixel));
    if (shown?.bits) this.pixels(context, shown, other ?? shown, colors(root));
    if (shown?.stars) this.stars(context, shown, other, heat, colors(root));
  }

  pixels(context, ours, theirs, { ink, accent }) {
    fillPixels(context, ours.side, ink, (pixel) => inked(ours, pixel) && inked(theirs, pixel));
    if (ours === theirs) return;
    fillPixels(context, ours.side, accent, (pixel) => inked(ours, pixel) > inked(theirs, pixel));
    fillPixels(context, ours.side, NEIGHBOR_COLOR, (pixel) => inked(ours, pixel) < inked(theirs, pixel));
  }

  stars(context, ours, theirs, heat, { ink, accent, alert }) {
    const { rows, columns } = ours;
    context.fillStyle = alert;
    heat?.forEach((share, cell) => {
      context.globalAlpha = Math.min(0.6, 2 * share);
      context.fillRect((cell % columns) / columns, Math.floor(cell / columns) / rows, 1 / columns, 1 / rows);
    });
    context.globalAlpha = 1;
    if (theirs) drawStars(context, theirs, NEIGHBOR_COLOR, 0.03);
    drawStars(context, ours, theirs ? accent : ink, theirs ? 0.014 : 0.022);
  }
}
