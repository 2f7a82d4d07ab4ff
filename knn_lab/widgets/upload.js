// Sends a chosen file, or pasted text, to Python: the next piece when the last one has arrived.

const PIECE_BYTES = 1 << 20;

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
    const { name, label, texts, id, received, reading } = (this.props = props);
    const parts = { file: this.input, paste: this.paste, text: this.text, use: this.use };
    for (const part in parts) parts[part].dataset.testid = `${name}-${part}`;
    this.choose.textContent = label;
    this.paste.textContent = texts.paste;
    this.paste.hidden = !props.canPaste;
    this.use.textContent = texts.use_pasted;
    this.text.placeholder = this.text.ariaLabel = texts.paste_here;
    this.progress.ariaLabel = texts.sending;

    const { sending } = this;
    if (sending?.id === id) {
      if (received >= sending.blob.size || sending.blob.size > props.maxBytes) this.sending = null;
      else if (received !== sending.offset) this.send(received);
    }
    this.progress.hidden = !this.sending && !reading;
    if (this.sending) this.progress.value = this.sending.offset / (this.sending.blob.size || 1);
    else this.progress.removeAttribute("value");
  }

  openPasting(open) {
    this.pasting.hidden = !open;
    this.paste.ariaExpanded = open;
    (open ? this.text : this.paste).focus();
  }

  start(blob, file) {
    if (!this.pasting.hidden) this.openPasting(false);
    this.sending = { id: String(Math.random()), blob, file };
    this.progress.hidden = false;
    this.board.keep({ [`awaited_${this.props.name}`]: this.sending.id });
    this.send(0);
  }

  async send(offset) {
    const { id, blob, file } = Object.assign(this.sending, { offset });
    const piece = blob.slice(offset, blob.size > this.props.maxBytes ? 0 : offset + PIECE_BYTES);
    const data = await base64(piece);
    if (this.sending?.id !== id) return;
    this.board.send({ name: this.props.name, id, file, size: blob.size, offset, data });
  }
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}
