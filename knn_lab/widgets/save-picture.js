// One button for every picture in view. They are shown as well as offered, because an embedded
// browser often cannot download what a page has made, but lets a finger hold it and save it.

import { posters } from "./poster.js";

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

export default class SavePicture {
  constructor(element, board) {
    this.board = board;
    element.innerHTML = `<button data-testid="save-picture">
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d="M12 3v12m-5-5 5 5 5-5M4 17v4h16v-4"/></svg>
      </button><dialog></dialog>`;
    [this.button, this.dialog] = element.children;
    this.button.onclick = () => (this.opening ??= this.open().finally(() => (this.opening = null)));
    this.dialog.onclose = () => {
      for (const link of this.dialog.querySelectorAll("a")) URL.revokeObjectURL(link.href);
      this.dialog.replaceChildren();
    };
  }

  show(props) {
    if (props.name !== this.props?.name) this.dialog.close(); // a clicker has turned the page
    this.props = props;
    this.button.ariaLabel = this.button.title = this.dialog.ariaLabel = props.words.open;
  }

  async open() {
    const { board, dialog } = this;
    // Until then, the controls are ahead of the picture.
    while (!board.offline && (!board.requests.idle || board.view?.pending)) await new Promise((go) => setTimeout(go, 50));
    if (!dialog.isConnected || board.root.matches(".stale")) return;
    const { words, title, name } = this.props;
    const figures = await Promise.all((await posters(board, title)).map(async (canvas, place) => {
      const href = URL.createObjectURL(await new Promise((done) => canvas.toBlob(done)));
      const download = `${name}${place ? `-${place + 1}` : ""}.png`;
      return make("figure", {}, make("img", { src: canvas.toDataURL(), alt: title }), make("a", { href, download }, words.save));
    }));
    const advice = make("p", { className: "note" }, figures.length ? words.hold : words.none);
    dialog.replaceChildren(make("header", {}, advice, make("button", { onclick: () => dialog.close() }, words.close)), ...figures);
    dialog.showModal();
  }
}
