// Lets the user choose a file or paste text, and tells Python that it is there to be asked for.

import { setText } from "./dom.js";
import { hold } from "./files.js";

export default class Upload {
  constructor(element, board) {
    this.board = board;
    element.innerHTML = `<input type="file" hidden><button class="choose"></button>
      <button aria-expanded="false"></button><progress hidden></progress>
      <div class="pasting" hidden><textarea rows="6" wrap="off" spellcheck="false"></textarea>
      <button class="primary"></button></div>`;
    [this.choose, this.paste, this.use] = element.querySelectorAll("button");
    [this.input, this.progress, this.pasting, this.text] = element.querySelectorAll("input, progress, div, textarea");
    this.choose.onclick = () => this.input.click();
    this.input.onchange = () => {
      const [file] = this.input.files;
      if (file) this.start(file, file.name);
      this.input.value = ""; // so that the same file, once mended, can be chosen again
    };
    this.paste.onclick = () => this.openPasting(this.pasting.hidden);
    // With a byte-order mark, so that the encoding need not be guessed.
    this.use.onclick = () => this.start(new Blob(["\ufeff", this.text.value]), "");
  }

  show(props) {
    const { name, label, texts, accept, busy } = (this.props = props);
    const parts = { file: this.input, paste: this.paste, text: this.text, use: this.use };
    for (const part in parts) parts[part].dataset.testid = `${name}-${part}`;
    setText(this.choose, label);
    setText(this.paste, texts.paste);
    this.paste.hidden = !props.canPaste;
    setText(this.use, texts.use_pasted);
    this.text.placeholder = this.text.ariaLabel = texts.paste_here;
    this.progress.ariaLabel = texts.sending;
    this.input.accept = accept ?? "";
    this.progress.hidden = !busy;
  }

  openPasting(open) {
    this.pasting.hidden = !open;
    this.paste.ariaExpanded = open;
    (open ? this.text : this.paste).focus();
  }

  start(blob, name) {
    if (!this.pasting.hidden) this.openPasting(false);
    const sent = hold(blob, name, (share) => (share < 1 ? (this.progress.value = share) : this.progress.removeAttribute("value")));
    this.board.act({ own: { [`upload-${this.props.name}`]: sent } });
    if (this.props.scrollTo) this.board.reveal(this.props.scrollTo);
  }
}
