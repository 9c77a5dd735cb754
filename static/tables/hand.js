// Selecting cards by tap, swipe and arrow key.
// The selection is kept by name, so it outlives redraws.
const SAMPLE_PIXELS = 4; // a fast swipe is walked in steps this small, so that it skips no card

/** Returns points along a straight line, from just after its start to its end. */
function pointsBetween(from, to) {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / SAMPLE_PIXELS);
  return Array.from({ length: steps }, (_, step) => ({
    x: from.x + ((to.x - from.x) * (step + 1)) / steps,
    y: from.y + ((to.y - from.y) * (step + 1)) / steps,
  }));
}

/** Returns where a card rests when lowered, so that lifting it doesn't take it from a finger. */
function slotOf(button) {
  const { left, top } = button.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = button.firstElementChild;
  return { card: button.dataset.card, left, top, width, height };
}

/** Returns the card at a point, or else the one just below it. The slots come uppermost first. */
function cardAt({ x, y }, slots) {
  const column = slots.filter(
    ({ left, top, width, height }) => x >= left && x < left + width && y < top + height,
  );
  const slot =
    column.find(({ top }) => y >= top) ?? column.find(({ top, height }) => y >= top - height / 4);
  return slot?.card;
}

export class Hand {
  #selected = new Set();
  #sent = []; // the cards of a play that is on its way, which stay selected
  #swipe = null; // { pointer, selecting, x, y, moving }
  #isTapped = false; // a pointer has selected, and its click is still to come
  #focused = null;
  wasSwiped = false; // the selection is what a finished swipe left

  constructor(element, { onChange, onSwipeEnd, widthOfTap }) {
    Object.assign(this, { element, onChange, onSwipeEnd, widthOfTap });
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#drag(event));
    element.addEventListener("click", (event) => this.#click(event));
    document.addEventListener("pointerup", (event) => this.#release(event));
    document.addEventListener("pointercancel", (event) => this.#release(event));
    document.addEventListener("table:arrow", ({ detail }) => this.#arrow(detail));
    document.addEventListener("focusin", ({ target }) => {
      this.#focused = element.contains(target) ? target.dataset.card : null;
    });
    this.redrawn();
  }

  get #buttons() {
    return [...this.element.children];
  }

  get cards() {
    return this.#buttons.map(({ dataset }) => dataset.card);
  }

  /** Returns the selection as a command names it: in the hand's order, with spaces between. */
  get selection() {
    return this.cards.filter((card) => this.#selected.has(card)).join(" ");
  }

  select(cards) {
    this.#selected = new Set(this.#sent);
    this.#set(cards, true);
  }

  markSent(cards) {
    this.#sent = cards.split(" ").filter(Boolean);
    this.#paint();
  }

  focus() {
    this.#tabStop()?.focus();
  }

  redrawn() {
    this.#selected = new Set(this.selection.split(" ").filter(Boolean));
    this.#paint();
    if (this.#focused) this.#tabStop()?.focus();
  }

  #set(cards, selected) {
    this.wasSwiped = false;
    for (const card of cards) {
      if (selected) this.#selected.add(card);
      else if (!this.#sent.includes(card)) this.#selected.delete(card);
    }
    this.#paint();
    this.onChange();
  }

  #tabStop() {
    const buttons = this.#buttons;
    return buttons.find(({ dataset }) => dataset.card === this.#focused) ?? buttons[0];
  }

  #paint() {
    const tabStop = this.#tabStop();
    for (const button of this.#buttons) {
      button.setAttribute("aria-pressed", this.#selected.has(button.dataset.card));
      button.classList.toggle("sent", this.#sent.includes(button.dataset.card));
      button.tabIndex = button === tabStop ? 0 : -1;
    }
  }

  #arrow(key) {
    const buttons = this.#buttons;
    const index = buttons.indexOf(document.activeElement);
    if (index < 0) {
      this.focus();
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      this.#set([this.#focused], key === "ArrowUp");
    } else {
      const step = key === "ArrowRight" ? 1 : -1;
      buttons[(index + step + buttons.length) % buttons.length].focus();
      this.#paint();
    }
  }

  /** Selects on a click from assistive technology, which no pointer event precedes. */
  #click({ target, detail }) {
    const card = target.closest("[data-card]")?.dataset.card;
    if (card && !detail && !this.#isTapped) this.#set([card], !this.#selected.has(card));
    this.#isTapped = false;
  }

  #press({ target, button, pointerId, isPrimary, clientX: x, clientY: y }) {
    const card = target.closest("[data-card]")?.dataset.card;
    const isSecondFinger = this.#swipe && !isPrimary;
    if (!card || button || isSecondFinger) return;
    // Held by the hand and not by a card, which a redraw may replace.
    this.element.setPointerCapture(pointerId);
    this.#swipe = { pointer: pointerId, selecting: !this.#selected.has(card), x, y };
    this.#isTapped = true;
    this.#set(this.#groupAround(card), this.#swipe.selecting);
  }

  /** Returns the cards that a tap lifts: a first tap may lift a whole pair or trio. */
  #groupAround(card) {
    const width = this.#selected.size ? 1 : this.widthOfTap();
    const others = this.cards.filter((one) => one[0] === card[0] && one !== card);
    const wild = this.element.querySelector(".wild")?.dataset.face;
    if (wild?.[0] === card[0]) return [card];
    if (wild && others.length === width - 2) others.push(wild); // it makes up for one that lacks
    // Any of them, at random: always taking the first would give the rest of the hand away.
    while (others.length > width - 1) others.splice(Math.floor(Math.random() * others.length), 1);
    return others.length === width - 1 ? [card, ...others] : [card];
  }

  #drag({ pointerId, clientX: x, clientY: y }) {
    const swipe = this.#swipe;
    if (swipe?.pointer !== pointerId) return;
    const distance = Math.hypot(x - swipe.x, y - swipe.y);
    if (distance < (swipe.moving ? 1 : 2 * SAMPLE_PIXELS)) return; // a shaky tap is still a tap
    const slots = this.#buttons.reverse().map(slotOf);
    const crossed = pointsBetween(swipe, { x, y })
      .map((point) => cardAt(point, slots))
      .filter((card) => card && this.#selected.has(card) !== swipe.selecting);
    Object.assign(swipe, { x, y, moving: true });
    this.#isTapped = false;
    if (crossed.length) this.#set(crossed, swipe.selecting);
  }

  #release({ pointerId }) {
    if (this.#swipe?.pointer !== pointerId) return;
    this.wasSwiped = Boolean(this.#swipe.moving && this.#swipe.selecting);
    this.#swipe = null;
    if (this.wasSwiped) this.onSwipeEnd();
  }
}
