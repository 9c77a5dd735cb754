// Tells the style sheets how the game stands. They can't look inside an element before
// Chromium 105, so the table carries a copy of the state, and the hand its number of cards.
const table = document.querySelector(".table");
const state = document.getElementById("state");
const hand = document.getElementById("hand");
let copied = {};

function copyState() {
  for (const name in copied) delete table.dataset[name];
  copied = { ...state.firstElementChild.dataset };
  Object.assign(table.dataset, copied);
  hand.dataset.size = hand.children.length;
}

const observer = new MutationObserver(copyState);
observer.observe(state, { childList: true });
observer.observe(hand, { childList: true });
copyState();
