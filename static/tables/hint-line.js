// The line above the buttons. A verdict shows only while its selection and its ply still stand.
import { isConnected, send } from "./socket.js";

const ASK_EVERY = 60; // ms: a swipe changes the selection faster than the server need be asked

export class HintLine {
  #question = null;
  #timer = null;
  #note = "";
  within = []; // the play inside a selection that is none itself

  constructor(element) {
    this.element = element;
  }

  /** Shows the prompt, or the verdict on these cards, or in their place a note. */
  show(state, cards, note, tone) {
    const question = `${state.ply} ${cards} ${state.prompt} ${note}`;
    if (question === this.#question) return;
    this.#question = question;
    this.#note = note;
    this.ply = state.ply;
    this.cards = state.turn ? cards : "";
    this.within = [];
    if (note) return this.#write(note, tone);
    if (!this.cards) return this.#write(state.prompt, "mine" in state ? "turn" : "");
    this.#write("", "");
    this.#timer ??= setTimeout(() => {
      this.#timer = null;
      if (this.cards && isConnected()) send({ do: "check", cards: this.cards });
    }, ASK_EVERY);
  }

  receive({ ply, cards, text, tone, within }) {
    if (ply !== this.ply || cards !== this.cards || this.#note) return;
    this.within = within ? within.split(" ") : [];
    this.#write(text, tone);
  }

  warn(text) {
    this.#write(text, "bad");
  }

  /** Makes the next `show` ask the server again. */
  forget() {
    this.#question = null;
  }

  #write(text, tone) {
    this.element.textContent = text;
    this.element.dataset.tone = tone;
  }
}
