// Setting up one's own endgame.
import { keypad } from "../site/keypad.js";
import { showLinkInAddressBar } from "../site/links.js";

const form = document.getElementById("own");
const verdict = document.getElementById("verdict");
const { show } = keypad(form, () => htmx.trigger(form, "submit"));

function showSeats() {
  show(document.getElementById("last-field"), form.elements.sides.value !== "two");
}

form.addEventListener("change", showSeats);
form.addEventListener("input", () => verdict.replaceChildren()); // it was about other hands
// A reload, or Back from the table, then finds the hands as they were.
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
  showLinkInAddressBar();
});
showSeats();
