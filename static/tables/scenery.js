// Lays out the face-down cards: those that the others hold, and those that have been played.
const DECK = 54;
const GOLDEN_ANGLE = 2.4; // radians: turning by it scatters points evenly
const table = document.getElementById("table");
const discards = document.getElementById("discards");

const cardsLeft = (place) =>
  Number(table.querySelector(`#seat_${place} .cards-left`)?.lastChild.data ?? 0);

/** Adds or removes backs until there are so many. `styleOf` gives the variables of a new one. */
function keepBacks(pile, count, styleOf) {
  while (pile.children.length > count) pile.lastChild.remove();
  while (pile.children.length < count) {
    const back = document.createElement("i");
    for (const entry of Object.entries(styleOf(pile.children.length))) back.style.setProperty(...entry);
    pile.append(back);
  }
}

function scattered(place) {
  const [angle, distance] = [place * GOLDEN_ANGLE, Math.sqrt(place % 18) / 4];
  return {
    "--x": 2 * distance * Math.cos(angle),
    "--y": 0.6 * distance * Math.sin(angle),
    "--turn": `${((place * 47) % 120) - 60}deg`,
  };
}

function layOut() {
  for (const side of ["left", "right"]) {
    const hand = document.getElementById(`backs_${side}`);
    hand.style.setProperty("--middle", (cardsLeft(side) - 1) / 2);
    keepBacks(hand, cardsLeft(side), (place) => ({ "--place": place }));
  }
  if (!discards) return; // an endgame doesn't begin with a whole deck
  const inView = table.querySelectorAll(".laid .fan:not(.leftover) .card, .bottom .back").length;
  const played = DECK - cardsLeft("left") - cardsLeft("right") - cardsLeft("me") - inView;
  keepBacks(discards, played, scattered);
}

new MutationObserver(layOut).observe(document.getElementById("state"), { childList: true });
layOut();
