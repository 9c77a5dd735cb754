// Lists whatever on the table is missing, scrolls, overlaps, is cut off or is too small to tap.
// It runs in the oldest browsers too.
() => {
  const THINGS = `.top > *, .seat > *, #centre, .laid > *, .clock, #hint-line, .controls .button,
    #hand, .aids > *, .result,
    #open_hand > *, #open_hands > *, #guide, .hurry`;
  const faults = [];
  const width = (element) => element.getBoundingClientRect().width;
  const report = (fault, element) => faults.push(`${fault}: ${name(element)}`);

  function name(element) {
    const words = element.innerText.replace(/\s+/g, " ").slice(0, 12);
    return `${element.closest("[id]").id} ${element.className} ${words}`;
  }

  function shown(selector) {
    return [...document.querySelectorAll(selector)].filter(
      (one) => one.getClientRects().length && getComputedStyle(one).visibility === "visible",
    );
  }

  /** The box around an element and the cards that stick out of it. */
  function extent(element) {
    if (element.matches("#open_hand > *")) return element.getBoundingClientRect(); // it crops them
    const parts = [element, ...element.querySelectorAll(".card")];
    const edges = (side) => parts.map((part) => part.getBoundingClientRect()[side]);
    return {
      left: Math.min(...edges("left")),
      top: Math.min(...edges("top")),
      right: Math.max(...edges("right")),
      bottom: Math.max(...edges("bottom")),
    };
  }

  function overlap(a, b) {
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    return across > 1 && down > 1;
  }

  const { turn, watching } = document.querySelector("#state > *").dataset;
  if (turn === "me" && !shown(".controls .button").length) faults.push("no buttons");
  if (turn && watching === undefined && !shown(".held").length) faults.push("no hand");
  if (!turn && !shown(".result").length) faults.push("no result");
  if (!turn && shown(".held, .controls .button").length) faults.push("controls under the result");
  for (const card of shown(".held")) {
    if (card.offsetWidth < 28 || card.offsetHeight < 44) report("collapsed", card);
  }

  const rows = new Map(); // of each rank in the hand
  for (const card of shown(".held")) {
    const rank = card.querySelector(".card").dataset.face[0];
    if ((rows.get(rank) ?? card.offsetTop) !== card.offsetTop) report("a rank is split", card);
    rows.set(rank, card.offsetTop);
  }
  for (const figure of shown(".result dd")) {
    if (figure.scrollWidth > figure.clientWidth + 1) report("cut off", figure);
  }

  for (const word of shown(".held .joker b, #open_hand .joker b")) {
    const room = word.closest(".held, .fan").getBoundingClientRect();
    if (word.getBoundingClientRect().bottom > room.bottom) report("cut off", word);
  }
  for (const bubble of shown(".phrase")) {
    const box = bubble.getBoundingClientRect();
    const covers = (other) => overlap(box, other.getBoundingClientRect());
    if (shown(".counter, .card").some(covers)) report("covers the counter or a card", bubble);
    if (box.left < 0 || box.right > innerWidth) report("off the screen", bubble);
  }

  const page = document.scrollingElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("it scrolls");
  const table = document.getElementById("table"); // it has no scroll bar, but the focus can move it
  if (table.scrollWidth > table.clientWidth) faults.push("the table is wider than its frame");

  for (const label of shown("#seat_left .about > *, #seat_right .about > *")) {
    const isCut =
      label.scrollWidth > label.clientWidth || width(label) > width(label.parentElement);
    // Only a long name of a player's own choosing may be shortened.
    if (isCut && label.innerText.length < 10) report("cut off", label);
  }

  for (const one of shown("button, #hint-line, .result").filter((one) => one.matches(THINGS))) {
    const hidden = Math.max(one.scrollWidth - one.clientWidth, one.scrollHeight - one.clientHeight);
    if (hidden > 1) report("cut off", one);
    if (one.matches("button") && Math.min(one.offsetWidth, one.offsetHeight) < 44) {
      report("small", one);
    }
  }

  for (const card of shown(".laid .card, #open_hand .card, #open_hands .card, .bottom .card")) {
    const corner = card.querySelector("b");
    if (corner && parseFloat(getComputedStyle(corner).fontSize) > 0.7 * card.offsetWidth) {
      report("too small for its corner", card);
      break;
    }
  }

  const things = shown(THINGS).map((thing) => [thing, extent(thing)]);
  things.forEach(([thing, box], index) => {
    if (box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight) {
      report("off the screen", thing);
    }
    for (const [other, otherBox] of things.slice(index + 1)) {
      if (overlap(box, otherBox)) report(`overlaps ${name(other)}`, thing);
    }
  });
  return faults;
}
