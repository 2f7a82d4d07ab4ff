// A key presses the button that names it in aria-keyshortcuts, unless the focus has a use for it.

const USES_ARROWS = "input, select, textarea, canvas, .handle, .scrolls";

addEventListener("keydown", (press) => {
  if (press.altKey || press.ctrlKey || press.metaKey) return;
  if (press.key.startsWith("Arrow") && press.target.closest?.(USES_ARROWS)) return;
  const button = document.querySelector(`.board [aria-keyshortcuts~="${CSS.escape(press.key)}"]`);
  if (!button) return;
  press.preventDefault(); // PageDown would also move a slider that has the focus
  if (!press.repeat) button.click();
}, true);
