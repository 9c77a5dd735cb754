// The browser's part in the shuffle: a seed, drawn only after the server has committed to its own,
// and a memory of what it was shown, for checking afterwards.
const MOST_KEPT = 2000;

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The "seeds" given or the "hands" seen, the oldest first. */
export function remembered(kind) {
  try {
    return JSON.parse(localStorage.getItem(`ddz.${kind}`)) ?? [];
  } catch {
    return []; // storage is switched off
  }
}

function remember(kind, entry) {
  try {
    const kept = [...remembered(kind), entry].slice(-MOST_KEPT);
    localStorage.setItem(`ddz.${kind}`, JSON.stringify(kept));
  } catch {
    // Without storage the game is just as fair, but this browser can't check it afterwards.
  }
}

export function addSeed(form) {
  const commitment = form.querySelector("[data-commitment]")?.dataset.commitment;
  if (!commitment) return;
  const seed = hex(crypto.getRandomValues(new Uint8Array(16)));
  form.elements.seed.value = seed;
  remember("seeds", { commitment, seed });
}

/**
 * Takes the server's new commitment in place of one that another tab has spent, and sends the form
 * again with a new seed. It does so once, or a server could ask until it liked the deal.
 */
export function startWithNewShuffle(form, { ticket, commitment }) {
  form.elements.ticket.value = ticket;
  form.elements.seed.dataset.commitment = commitment;
  if ("resent" in form.dataset) return;
  form.dataset.resent = "";
  addSeed(form);
  htmx.ajax("POST", form.getAttribute("hx-post"), { source: form });
}

/** Keeps the first sight of each deal, so that the server can't later claim another. */
export function noteHand({ game, seat, people }, redeals, cards) {
  if (remembered("hands").some((seen) => seen.game === game && seen.redeals === redeals)) return;
  remember("hands", { game, seat, people, redeals, cards });
}
