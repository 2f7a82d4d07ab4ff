// What the widgets that follow a finger share.

export const DOUBLE_TAP_MS = 400;

/**
 * Keeps a finger's moves from the browser while `isDragging()`. `touch-action` alone is not enough:
 * Chrome still takes a quick stroke for a fling, and spends the next tap on stopping it.
 */
export function keepMoves(element, isDragging) {
  const keep = (move) => {
    if (move.cancelable && isDragging()) move.preventDefault();
  };
  element.addEventListener("touchmove", keep, { passive: false });
}
