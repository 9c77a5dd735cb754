// Checks a revealed shuffle against what this browser saw before the deal (docs/formats.md).
import { remembered } from "./seeds.js";
import { sha256 } from "./sha256.js";

const DECK = [..."3456789TJQKA2"].flatMap((rank) => [..."shcd"].map((suit) => rank + suit)).concat("B", "R");

function givesDeal({ serverSeed, clientSeeds, redeals, first }, piles) {
  const hash = (name) => sha256(`${serverSeed}:${clientSeeds}:${redeals}:${name}`);
  const deck = DECK.map((card) => hash(card) + card).sort().map((entry) => entry.slice(64));
  const same = piles.every((pile, i) => `${pile.sort()}` === `${deck.slice(17 * i, 17 * i + 17).sort()}`);
  return same && BigInt(`0x${hash("first")}`) % 3n === BigInt(first);
}

function outcome(reveal, piles) {
  const commitment = sha256(reveal.serverSeed);
  const seeds = reveal.clientSeeds.split(",");
  // Either half finds the memory, so that the server can't dodge the check by changing the other.
  const seen = remembered().filter(([hash, seed]) => hash === commitment || seeds.includes(seed));
  if (commitment !== reveal.commitment || !givesDeal(reveal, piles)) return "different";
  if (!seen.length) return "unseen";
  return seen.some(([hash, seed]) => hash === commitment && seeds.includes(seed)) ? "same" : "different";
}

const reveal = document.getElementById("reveal");
const piles = [...reveal.querySelectorAll(".fan")].map((fan) => [...fan.children].map((card) => card.dataset.face));
document.querySelector(`[data-outcome="${outcome(reveal.dataset, piles)}"]`).hidden = false;
