// Shows why a try was wrong, until the player picks a card again or the game moves on.
const table = document.getElementById("table");
const hand = document.getElementById("hand");
const objection = document.getElementById("objection");
const forget = () => objection.replaceChildren();

document.addEventListener("table:objection", ({ detail }) => (objection.textContent = detail));
new MutationObserver(forget).observe(document.getElementById("state"), { childList: true });
new MutationObserver(() => hand.querySelector('[aria-pressed="true"]') && forget()).observe(hand, {
  subtree: true,
  attributeFilter: ["aria-pressed"],
});
