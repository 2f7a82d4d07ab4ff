// A line of free text. Nothing leaves the browser until its button is pressed, and never in the link.

import { setText } from "./dom.js";

export default class Sentence {
  constructor(element, board) {
    element.innerHTML = `<form class="row"><label class="field"><span></span><input type="text" autocomplete="off"></label>
      <button class="primary"></button></form>`;
    [this.label, this.input, this.send] = element.querySelectorAll("span, input, button");
    this.send.onclick = (click) => board.shield(click);
    element.firstChild.onsubmit = (submit) => {
      submit.preventDefault();
      board.send({ name: this.props.name, text: this.input.value, about: this.props.about });
    };
  }

  show(props) {
    // It is emptied only once Python has counted it as sent.
    if (props.text !== this.props?.text || props.sent !== this.props?.sent) this.input.value = props.text;
    this.props = props;
    setText(this.label, props.label);
    setText(this.send, props.send);
    this.input.maxLength = props.longest;
    this.input.dataset.testid = `${props.name}-text`;
    this.send.dataset.testid = `${props.name}-send`;
  }
}
