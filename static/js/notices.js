// Refusals from the server, and a word when it doesn't answer, which goes once it does again.
const notices = document.getElementById("notices");

function showOffline({ requestConfig }) {
  if (requestConfig.elt.matches("[data-polls]")) return; // it will ask again by itself
  show(document.getElementById("offline").content.cloneNode(true));
}

function show(notice) {
  placeOnTop();
  notices.replaceChildren(notice);
}

/** Nothing can lie over an open dialog, but what is inside it. */
function placeOnTop() {
  (document.querySelector("dialog[open]") ?? document.body).append(notices);
}

export function forgetOffline() {
  notices.querySelector(".offline")?.remove();
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.isError) return;
  // Only a refusal that the server has aimed at the notices is fit to show.
  if (detail.target !== notices) return showOffline(detail);
  placeOnTop();
  Object.assign(detail, { shouldSwap: true, isError: false });
});
document.addEventListener("htmx:sendError", ({ detail }) => showOffline(detail));
document.addEventListener("htmx:timeout", ({ detail }) => showOffline(detail));
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && forgetOffline());
document.addEventListener("close", placeOnTop, true);

document.addEventListener("click", ({ target }) => {
  target.closest("[data-dismisses]")?.closest(".notice").remove();
});
