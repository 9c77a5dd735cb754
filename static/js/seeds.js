// The browser's part in the shuffle: a seed, drawn only after the server has committed to its own.
const KEY = "ddz.shuffles";
const MOST_KEPT = 2000;

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Pairs of [commitment seen, seed given], the oldest first. */
export function remembered() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return []; // storage is switched off
  }
}

export function addSeed(form) {
  const commitment = form.querySelector("[data-commitment]")?.dataset.commitment;
  if (!commitment) return;
  const seed = hex(crypto.getRandomValues(new Uint8Array(16)));
  form.elements.seed.value = seed;
  try {
    localStorage.setItem(KEY, JSON.stringify([...remembered(), [commitment, seed]].slice(-MOST_KEPT)));
  } catch {
    // Without storage the game is just as fair, but this browser can't check it afterwards.
  }
}
