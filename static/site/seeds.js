// The browser's part in the shuffle: a seed, drawn only after the server has committed to its own,
// and a memory of what it was shown, for checking afterwards.
const MOST_KEPT = 2000;

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Returns the "seeds" given, or the "hands" or "wilds" seen, the oldest first. */
export function remembered(kind) {
  try {
    return JSON.parse(localStorage.getItem(`ddz.${kind}`)) ?? [];
  } catch {
    return []; // storage is switched off
  }
}

export function remember(kind, entry) {
  try {
    const kept = [...remembered(kind), entry].slice(-MOST_KEPT);
    localStorage.setItem(`ddz.${kind}`, JSON.stringify(kept));
  } catch {
    // Without storage the game is just as fair, but this browser can't check it afterwards.
  }
}

/** Returns a new seed to go with the server's commitment, and remembers the two. */
export function drawSeed(commitment) {
  const seed = hex(crypto.getRandomValues(new Uint8Array(16)));
  remember("seeds", { commitment, seed });
  return seed;
}

export function addSeed(form) {
  const commitment = form.querySelector("[data-commitment]")?.dataset.commitment;
  if (commitment) form.elements.seed.value = drawSeed(commitment);
}

/** Keeps the first sight of each deal, so that the server can't later claim another. */
export function noteHand({ game, seat, people }, redeals, cards) {
  if (remembered("hands").some((seen) => seen.game === game && seen.redeals === redeals)) return;
  remember("hands", { game, seat, people, redeals, cards });
}
