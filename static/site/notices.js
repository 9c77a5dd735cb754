// Refusals from the server, and a word when it fails or doesn't answer.
const RETRY_AFTER = 5000; // ms
const notices = document.getElementById("notices");

/** Returns the id of the words for a status, in templates/site/failures.html. */
function wordsFor(status) {
  if (!status || status > 500) return "offline"; // a proxy answers for a server that doesn't
  return status === 404 ? "not-found" : "failed";
}

/** Says that a request failed. One that the page made by itself is quietly made again. */
function showFailure({ requestConfig: { elt }, xhr }) {
  if (!elt.matches("[data-retries]")) return showNotice(wordsFor(xhr.status));
  if (xhr.status !== 404) setTimeout(() => htmx.trigger(elt, "retry"), RETRY_AFTER);
}

export function showNotice(id) {
  placeOnTop();
  notices.replaceChildren(document.getElementById(id).content.cloneNode(true));
}

/** Moves the notices into the open dialog, if any, since nothing else can lie over one. */
function placeOnTop() {
  (document.querySelector("dialog[open]") ?? document.body).append(notices);
}

export function forgetOffline() {
  notices.querySelector(".offline")?.remove();
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.isError) return;
  // Only a refusal that the server has aimed at the notices is fit to show.
  if (detail.target !== notices) return showFailure(detail);
  placeOnTop();
  Object.assign(detail, { shouldSwap: true, isError: false });
});
document.addEventListener("htmx:sendError", ({ detail }) => showFailure(detail));
document.addEventListener("htmx:timeout", ({ detail }) => showFailure(detail));
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && forgetOffline());
document.addEventListener("close", placeOnTop, true);

document.addEventListener("click", ({ target }) => {
  target.closest("[data-dismisses]")?.closest(".notice").remove();
});
