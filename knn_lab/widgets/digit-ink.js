// Draws bitmaps and stroke directions on a canvas.

/** Makes the canvas one unit square, sharp at its size on the screen, and blank. */
export function unitCanvas(canvas, size) {
  canvas.width = canvas.height = Math.round(size * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(canvas.width, canvas.height);
  context.lineCap = context.lineJoin = "round";
  return context;
}

export const inked = ({ bits }, pixel) => (bits[pixel >> 3] >> (7 - (pixel & 7))) & 1;

/** Fills the pixels for which `wanted` holds. One path leaves no seams between them. */
export function fillPixels(context, side, color, wanted) {
  context.beginPath();
  for (let pixel = 0; pixel < side * side; pixel++) {
    if (wanted(pixel)) context.rect((pixel % side) / side, Math.floor(pixel / side) / side, 1 / side, 1 / side);
  }
  context.fillStyle = color;
  context.fill();
}

/** A ray for each direction in each cell. It runs along the stroke's edge, as long as it is strong. */
export function drawStars(context, { rows, columns, stars, strongest }, color, width) {
  const cells = rows * columns;
  context.beginPath();
  stars.forEach((strength, i) => {
    if (!strength) return;
    const [x, y] = [((i % columns) + 0.5) / columns, (Math.floor((i % cells) / columns) + 0.5) / rows];
    const angle = 2 * Math.PI * ((Math.floor(i / cells) * cells) / stars.length + 1 / 4);
    const length = (0.8 * (strength / strongest) ** 2) / Math.sqrt(cells);
    context.moveTo(x, y);
    context.lineTo(x + length * Math.cos(angle), y + length * Math.sin(angle));
  });
  Object.assign(context, { strokeStyle: color, lineWidth: width }).stroke();
}

export function colors(element) {
  const style = getComputedStyle(element);
  const [ink, accent, alert] = ["ink", "accent", "alert"].map((name) => style.getPropertyValue(`--${name}`));
  return { ink, accent, alert };
}
