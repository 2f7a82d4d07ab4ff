// Copies the link. Over plain HTTP there is no navigator.clipboard, so a selected field does it.

export function copyLink(board, { label, copied, opens }) {
  board.root.parentElement.querySelector(".shared-link")?.remove();
  const box = Object.assign(document.createElement("label"), { className: "shared-link" });
  const field = Object.assign(document.createElement("input"), { value: board.visit.url });
  const opener = document.activeElement;
  const close = () => setTimeout(() => box.remove());
  field.readOnly = true;
  field.onblur = close;
  field.onkeydown = ({ key }) => key === "Escape" && opener.focus();
  box.append(field);
  board.root.after(box);
  field.select();
  box.prepend(`${document.execCommand("copy") ? copied : label} ${opens}`);
}
