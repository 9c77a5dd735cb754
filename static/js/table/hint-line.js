// The line above the buttons. A verdict shows only while its selection and its ply still stand.
const ASK_EVERY = 60; // ms: a swipe changes the selection faster than the server need be asked

export class HintLine {
  #question = null;
  #timer = null;

  constructor(element) {
    this.element = element;
  }

  show(state, cards, send) {
    const question = `${state.ply} ${cards} ${state.prompt}`;
    if (question === this.#question) return;
    this.#question = question;
    this.ply = state.ply;
    this.cards = state.turn ? cards : "";
    if (!this.cards) return this.#write(state.prompt, state.turn === "me" ? "turn" : "");
    this.#write("", "");
    this.#timer ??= setTimeout(() => {
      this.#timer = null;
      if (this.cards) send({ do: "check", cards: this.cards });
    }, ASK_EVERY);
  }

  receive({ ply, cards, text, tone }) {
    if (ply === this.ply && cards === this.cards) this.#write(text, tone);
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
