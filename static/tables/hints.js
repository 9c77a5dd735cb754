// 提示: the server's list for this turn, offered one play after another.
export class Hints {
  #ply = null;
  #plays = [];
  #readings = [];
  #next = 0;
  #advice = "";

  receive({ ply, cards, readings, advice }) {
    this.#ply = ply;
    this.#plays = cards.split(",");
    this.#readings = readings?.split(",") ?? [];
    this.#advice = advice;
    this.restart();
  }

  restart() {
    this.#next = 0;
  }

  /** Returns what the wilds were meant to stand for, if these cards are a hint. */
  readingOf(ply, selection) {
    return this.has(ply) ? this.#readings[this.#plays.indexOf(selection)] : undefined;
  }

  has(ply) {
    return this.#ply === ply;
  }

  next() {
    return this.#plays[this.#next++ % this.#plays.length].split(" ");
  }

  /** Returns the advice to pass, which stands while the first hint is selected. */
  adviceFor(ply, selection) {
    return this.has(ply) && selection === this.#plays[0] ? this.#advice : "";
  }
}
