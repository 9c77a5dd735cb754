// A question from the book of mistakes: cards are selected as at the table, and htmx sends them.
import { Hand } from "../tables/hand.js";
import { bindInput } from "../tables/input.js";

const byId = (id) => document.getElementById(id);
const prompt = byId("hint-line").textContent;
const hand = new Hand(byId("hand"), { onChange, onSwipeEnd() {}, widthOfTap: () => 1 });

function onChange() {
  Object.assign(byId("play"), { value: hand.selection, disabled: !hand.selection });
  if (byId("hint-line").dataset.tone !== "bad") return;
  byId("hint-line").textContent = prompt;
  byId("hint-line").dataset.tone = "turn";
}

bindInput(byId("table"), {
  clear: () => hand.select([]),
  enter: () => (byId("answer").querySelector(".primary") ?? byId("play")).click(),
  focusHand: () => hand.focus(),
});

byId("answer").addEventListener("htmx:afterSwap", ({ currentTarget }) => {
  const readings = currentTarget.querySelector(".readings"); // the chooser takes them away
  readings?.dispatchEvent(new Event("readings:offered", { bubbles: true }));
  byId("plays").hidden = byId("bids").hidden = currentTarget.children.length > 0;
});

document.addEventListener("readings:chosen", ({ detail: { cards, reading } }) => {
  const options = { source: "#play", target: "#answer", values: { cards: `${cards}=${reading}` } };
  htmx.ajax("POST", byId("play").getAttribute("hx-post"), options);
});
