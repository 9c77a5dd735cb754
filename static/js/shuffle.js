// Checks a revealed shuffle against what this browser saw (docs/formats.md).
import { remembered } from "./seeds.js";
import { sha256 } from "./sha256.js";

const DECK = [..."3456789TJQKA2"].flatMap((rank) => [..."shcd"].map((suit) => rank + suit)).concat("B", "R");
const page = document.getElementById("reveal");
const reveal = page.dataset;
const seeds = reveal.clientSeeds.split(",");

function deal(redeals) {
  const hash = (name) => sha256(`${reveal.serverSeed}:${reveal.clientSeeds}:${redeals}:${name}`);
  const deck = DECK.map((card) => hash(card) + card).sort().map((entry) => entry.slice(64));
  return { piles: [0, 17, 34, 51].map((start) => deck.slice(start, start + 17)), first: BigInt(`0x${hash("first")}`) % 3n };
}

function givesTheDealShown() {
  const { piles, first } = deal(reveal.redeals);
  const shown = [...page.querySelectorAll(".fan")].map((fan) => [...fan.children].map((card) => card.dataset.face));
  return first === BigInt(reveal.first) && piles.every((pile, i) => `${pile.sort()}` === `${shown[i].sort()}`);
}

/** One seed a person, so that the server had no seed of its own choosing to add. */
function fitsHandSeen({ seat, people, redeals, cards }) {
  const { piles } = deal(redeals);
  return seeds.length === Number(people) && cards.every((card) => [...piles[seat], ...piles[3]].includes(card));
}

function outcome() {
  const commitment = sha256(reveal.serverSeed);
  // Either half finds the memory, so that the server can't dodge the check by changing the other.
  const given = remembered("seeds").filter((one) => one.commitment === commitment || seeds.includes(one.seed));
  const isOurs = given.some((one) => one.commitment === commitment && seeds.includes(one.seed));
  const hands = remembered("hands").filter(({ game }) => game === reveal.game);
  const holds = commitment === reveal.commitment && givesTheDealShown() && hands.every(fitsHandSeen);
  // A friend whose seed came too late for this deal took no part in it.
  const tookPart = hands.length || given.some((one) => seeds.includes(one.seed));
  if (!holds || (tookPart && given.length && !isOurs)) return "different";
  // Every deal must have been seen, or the server could have skipped to one that it liked.
  const sawEveryDeal = hands.length === Number(reveal.redeals) + 1 && hands.every(({ redeals }, i) => redeals === `${i}`);
  return isOurs && sawEveryDeal ? "same" : "unseen";
}

document.querySelector(`[data-outcome="${outcome()}"]`).hidden = false;
