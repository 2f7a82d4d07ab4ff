// A key presses the button that names it in aria-keyshortcuts, unless the focus has a use for it.

const TYPED_IN = "input:not([type=range]), textarea";
const STEERED = "input, select, canvas, .handle, .scrolls";

// A mouse leaves the focus on what it dragged. Only someone who came by Tab means to steer that.
let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true), true);

addEventListener("keydown", (press) => {
  if (press.key === "Tab") byPointer = false;
  if (press.altKey || press.ctrlKey || press.metaKey) return;
  if (press.key.startsWith("Arrow") && press.target.closest?.(byPointer ? TYPED_IN : `${TYPED_IN}, ${STEERED}`)) return;
  const button = document.querySelector(`.board [aria-keyshortcuts~="${CSS.escape(press.key)}"]`);
  if (!button) return;
  press.preventDefault(); // the key would also move a slider or a point that has the focus
  press.stopPropagation();
  if (!press.repeat) button.click();
}, true);
