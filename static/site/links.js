// Keeps the address bar on the link that the page hands out, since people share either.

export function showLinkInAddressBar() {
  const link = document.querySelector("[data-page-link]");
  if (!link) return;
  const { pathname, search } = new URL(link.textContent);
  history.replaceState(null, "", pathname + search);
}

/** Set the query of both the address bar and the page's link. */
export function setQuery(query) {
  history.replaceState(null, "", location.pathname + query);
  const link = document.querySelector("[data-page-link]");
  if (link) link.textContent = new URL(location.pathname + query, link.textContent);
}

showLinkInAddressBar();
