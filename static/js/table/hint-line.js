// The line above the buttons. A verdict shows only while its selection and its ply still stand.
import { isConnected, send } from "./socket.js";

const ASK_EVERY = 60; // ms: a swipe changes the selection faster than the server need be asked

export class HintLine {
  #question = null;
  #timer = null;
  #advice = "";
  within = []; // the play inside a selection that is none itself

  constructor(element) {
    this.element = element;
  }

  /** `advice` takes the place of the verdict on these cards. */
  show(state, cards, advice = "") {
    const question = `${state.ply} ${cards} ${state.prompt} ${advice}`;
    if (question === this.#question) return;
    this.#question = question;
    this.#advice = advice;
    this.ply = state.ply;
    this.cards = state.turn ? cards : "";
    this.within = [];
    if (advice) return this.#write(advice, "turn");
    if (!this.cards) return this.#write(state.prompt, "mine" in state ? "turn" : "");
    this.#write("", "");
    this.#timer ??= setTimeout(() => {
      this.#timer = null;
      if (this.cards && isConnected()) send({ do: "check", cards: this.cards });
    }, ASK_EVERY);
  }

  receive({ ply, cards, text, tone, within }) {
    if (ply !== this.ply || cards !== this.cards || this.#advice) return;
    this.within = within ? within.split(" ") : [];
    this.#write(text, tone);
  }

  warn(text) {
    this.#write(text, "bad");
  }

  /** Has the next `show` ask again. */
  forget() {
    this.#question = null;
  }

  #write(text, tone) {
    this.element.textContent = text;
    this.element.dataset.tone = tone;
  }
}
