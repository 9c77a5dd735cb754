// Selecting cards by tap, swipe and arrow key. The selection is kept by name, so it outlives redraws.
const LONGEST_ROW = 10;
const SAMPLE_PIXELS = 4; // a fast swipe is walked in steps this small, so that it skips no card

export class Hand {
  #selected = new Set();
  #swipe = null; // { pointer, selecting, x, y }
  #focused = null;

  constructor(element, onChange) {
    this.element = element;
    this.onChange = onChange;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("lostpointercapture", ({ target }) => target === element && (this.#swipe = null));
    element.addEventListener("focusin", ({ target }) => (this.#focused = target.dataset.card));
    // Pointers are dealt with above; a click without one comes from assistive technology.
    element.addEventListener("click", ({ target, detail, pointerType }) => {
      const card = target.closest("[data-card]")?.dataset.card;
      if (card && !detail && !pointerType) this.#set([card], !this.#selected.has(card));
    });
    document.addEventListener("table:arrow", ({ detail }) => this.#arrow(detail));
    document.addEventListener("focusin", ({ target }) => element.contains(target) || (this.#focused = null));
    this.redrawn();
  }

  get #buttons() {
    return [...this.element.children];
  }

  get cards() {
    return this.#buttons.map(({ dataset }) => dataset.card);
  }

  /** As a command names it: cards in the hand's order, with spaces between. */
  get selection() {
    return this.cards.filter((card) => this.#selected.has(card)).join(" ");
  }

  select(cards) {
    this.#selected.clear();
    this.#set(cards, true);
  }

  redrawn() {
    this.#selected = new Set(this.selection.split(" ").filter(Boolean));
    this.#breakBetweenRanks();
    this.#paint();
    if (this.#focused) this.#tabStop()?.focus();
  }

  /** Where the hand takes two rows, keeps a pair or a trio on one of them if it can. */
  #breakBetweenRanks() {
    const { cards } = this;
    const fits = (at) => cards.length > LONGEST_ROW && at >= cards.length / 2 && at <= LONGEST_ROW;
    const columns = cards.findIndex((card, at) => fits(at) && card[0] !== cards[at - 1][0]);
    this.element.style.setProperty("--columns", columns < 0 ? "" : columns);
  }

  #set(cards, selected) {
    for (const card of cards) this.#selected[selected ? "add" : "delete"](card);
    this.#paint();
    this.onChange();
  }

  #tabStop() {
    return this.#buttons.find(({ dataset }) => dataset.card === this.#focused) ?? this.#buttons[0];
  }

  #paint() {
    const tabStop = this.#tabStop();
    for (const button of this.#buttons) {
      button.setAttribute("aria-pressed", this.#selected.has(button.dataset.card));
      button.tabIndex = button === tabStop ? 0 : -1;
    }
  }

  #arrow(key) {
    const buttons = this.#buttons;
    const index = buttons.indexOf(document.activeElement);
    if (index < 0) return this.#tabStop()?.focus();
    if (key === "ArrowUp" || key === "ArrowDown") return this.#set([this.#focused], key === "ArrowUp");
    buttons.at((index + (key === "ArrowRight" ? 1 : -1)) % buttons.length).focus();
    this.#paint();
  }

  #press({ target, button, pointerId, clientX: x, clientY: y }) {
    const card = target.closest("[data-card]")?.dataset.card;
    if (!card || button || this.#swipe) return;
    // Held by the hand and not by a card, which a redraw may replace.
    this.element.setPointerCapture(pointerId);
    this.#swipe = { pointer: pointerId, selecting: !this.#selected.has(card), x, y };
    this.#set([card], this.#swipe.selecting);
  }

  #drag({ pointerId, clientX: x, clientY: y }) {
    const swipe = this.#swipe;
    if (swipe?.pointer !== pointerId) return;
    const distance = Math.hypot(x - swipe.x, y - swipe.y);
    if (distance < (swipe.moving ? 1 : 2 * SAMPLE_PIXELS)) return; // a shaky tap is still a tap
    const steps = Math.ceil(distance / SAMPLE_PIXELS);
    // Cards are found where they rest, so that one which lifts doesn't slip from under the finger.
    const slots = this.#buttons.reverse().map((button) => [button, button.getBoundingClientRect()]);
    const { offsetWidth: width, offsetHeight: height } = slots[0]?.[0].firstElementChild ?? {};
    const crossed = new Set();
    for (let step = 1; step <= steps; step++) {
      const [atX, atY] = [swipe.x + ((x - swipe.x) * step) / steps, swipe.y + ((y - swipe.y) * step) / steps];
      const within = (reach) => ([, { left, top }]) => atX >= left && atX < left + width && atY >= top - reach && atY < top + height;
      const [button] = slots.find(within(0)) ?? slots.find(within(height / 4)) ?? [];
      if (button && this.#selected.has(button.dataset.card) !== swipe.selecting) crossed.add(button.dataset.card);
    }
    Object.assign(swipe, { x, y, moving: true });
    if (crossed.size) this.#set(crossed, swipe.selecting);
  }
}
