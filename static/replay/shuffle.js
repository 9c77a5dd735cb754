// Checks a revealed shuffle against what this browser saw (docs/formats.md).
import { remembered } from "../site/seeds.js";
import { sha256 } from "./sha256.js";

const RANKS = [..."3456789TJQKA2"];
const SUITED = RANKS.flatMap((rank) => [..."shcd"].map((suit) => rank + suit));
const DECK = [...SUITED, "B", "R"];
const page = document.getElementById("reveal");
const reveal = page.dataset;
const seeds = reveal.clientSeeds.split(",");
const isClumped = "clumped" in reveal;

function deal(redeals) {
  const prefix = `${reveal.serverSeed}:${reveal.clientSeeds}:${redeals}:`;
  const number = (name) => BigInt(`0x${sha256(prefix + name)}`);
  const pull = (card) => (isClumped ? 3n * number(`rank ${card[0]}`) : 0n);
  const places = new Map(DECK.map((card) => [card, number(card) + pull(card)]));
  const sorted = [...DECK].sort((a, b) => (places.get(a) < places.get(b) ? -1 : 1));
  const cut = isClumped ? Number(number("cut") % 54n) : 0;
  const deck = [...sorted.slice(cut), ...sorted.slice(0, cut)];
  return {
    piles: [0, 17, 34, 51].map((start) => deck.slice(start, start + 17)),
    first: number("first") % 3n,
    wild: RANKS[number("wild") % 13n],
  };
}

const facesIn = (fan) => [...fan.children].map((card) => card.dataset.face);
const areSameCards = (some, others) => some.sort().join() === others.sort().join();

function givesTheDealShown() {
  const { piles, first, wild } = deal(reveal.redeals);
  if ("wild" in reveal && reveal.wild !== wild) return false;
  const shown = [...page.querySelectorAll(".fan")].map(facesIn);
  return first === BigInt(reveal.first) && piles.every((pile, i) => areSameCards(pile, shown[i]));
}

/** One seed a person, so that the server had no seed of its own choosing to add. */
function fitsHandSeen({ seat, people, redeals, cards }) {
  const { piles } = deal(redeals);
  const withBottom = [...piles[seat], ...piles[3]];
  return seeds.length === Number(people) && cards.every((card) => withBottom.includes(card));
}

/** Every deal must have been seen, or the server could have skipped to one that it liked. */
function sawEveryDeal(hands) {
  const deals = Number(reveal.redeals) + 1;
  return hands.length === deals && hands.every(({ redeals }, i) => redeals === `${i}`);
}

function outcome() {
  const commitment = sha256(reveal.serverSeed);
  const hands = remembered("hands").filter(({ game }) => game === reveal.game);
  const wilds = remembered("wilds").filter(({ game }) => game === reveal.game);
  if (commitment !== reveal.commitment) return "different";
  if (wilds.some(({ wild }) => wild !== reveal.wild)) return "different";
  if (!givesTheDealShown() || !hands.every(fitsHandSeen)) return "different";

  const hasThisSeal = (given) => given.commitment === commitment;
  const wasUsed = (given) => seeds.includes(given.seed);
  // Either half finds the memory, so that the server can't dodge the check by changing the other.
  const given = remembered("seeds").filter((one) => hasThisSeal(one) || wasUsed(one));
  const isOurs = given.some((one) => hasThisSeal(one) && wasUsed(one));
  // A friend whose seed came too late for this deal took no part in it.
  const tookPart = hands.length || given.some(wasUsed);
  if (tookPart && given.length && !isOurs) return "different";
  return isOurs && sawEveryDeal(hands) ? "same" : "unseen";
}

document.querySelector(`[data-outcome="${outcome()}"]`).hidden = false;
