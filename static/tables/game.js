// Follows which game the page shows. The page and its socket are kept from one game to the next.
export const currentGame = () => document.getElementById("game").firstElementChild.dataset;
export const socketPath = () => `/ws/games/${currentGame().game}/`;

/** Returns the game that an address is the table of, if it is one. */
export const gameAt = (address) => address.match(/^\/games\/(\w+)\/table\/$/)?.[1];

/** Names the game in the address bar. It takes the last game's entry, so Back leaves the table. */
export function showAddress() {
  const { game, title } = currentGame();
  const address = `/games/${game}/table/`;
  if (location.pathname === address) return;
  history.replaceState(history.state, "", address);
  document.title = `${title} · ${document.getElementById("table").dataset.site}`;
  document.getElementById("help").search = `?game=${game}`;
  for (const next of document.querySelectorAll('#settings [name="next"]')) next.value = address;
}

// The entry under a dialog's may still have an earlier game's address.
addEventListener("popstate", showAddress);
