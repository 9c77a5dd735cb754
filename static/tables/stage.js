// Tells the style sheets what they can't see for themselves before Chromium 105: how the game
// stands, how many cards lie where, and how much room there is for them.
const LONGEST_ROW = 10; // of a hand, on an upright screen
const SHORT_PLAY = 5; // cards: two such plays fit side by side
const table = document.querySelector(".table");
const field = table.querySelector(".field-of-play");
const state = document.getElementById("state");
const hand = document.getElementById("hand");
let copied = {};

function copyState() {
  for (const name in copied) delete table.dataset[name];
  copied = { ...state.firstElementChild.dataset };
  Object.assign(table.dataset, copied);
}

/** Returns where the second row begins: near the middle, without splitting a rank. */
function breakIn(cards) {
  if (cards.length <= LONGEST_ROW) return 0;
  const rankOf = (card) => card.querySelector(".card").dataset.face[0];
  const longerRow = (at) => Math.max(at, cards.length - at);
  const gaps = [...cards.keys()].filter((at) => at && rankOf(cards[at]) !== rankOf(cards[at - 1]));
  return gaps.reduce((best, at) => (longerRow(at) <= longerRow(best) ? at : best));
}

function arrangeHand() {
  const cards = [...hand.children];
  const at = breakIn(cards);
  const rows = [cards.slice(0, at), cards.slice(at)];
  const columns = Math.max(...rows.map((row) => row.length), 2);
  if (at) table.classList.add("long-hand"); // it stays, so that the buttons don't move
  hand.style.setProperty("--columns", columns);
  hand.classList.toggle("crowded", columns > LONGEST_ROW);
  // The grid counts in half cards, so that a shorter row can be centred.
  hand.style.setProperty("--half-columns", 2 * columns);
  for (const row of rows) row[0]?.style.setProperty("--start", columns - row.length + 1);
}

function countPlays() {
  for (const fan of table.querySelectorAll(".fan")) {
    fan.style.setProperty("--count", fan.children.length);
  }
  const sides = [...field.querySelectorAll("#laid_left .fan, #laid_right .fan")];
  field.classList.toggle("stacked", sides.some((fan) => fan.children.length > SHORT_PLAY));
}

function measureField() {
  field.style.setProperty("--field-width", `${field.clientWidth}px`);
  field.style.setProperty("--field-height", `${field.clientHeight}px`);
}

function keepUp(update, element, options) {
  new MutationObserver(update).observe(element, { childList: true, ...options });
  update();
}

keepUp(copyState, state);
keepUp(arrangeHand, hand);
keepUp(countPlays, table, { subtree: true });
new ResizeObserver(measureField).observe(field);
measureField();
