// Setting up hands by tapping. The keys only type into the chosen hand; the server reads the text.
import { showLinkInAddressBar } from "../site/links.js";

const form = document.getElementById("own");
const verdict = document.getElementById("verdict");
const rows = [...form.querySelectorAll(".hand-field")];
const LAST_CARD = /((small|big) joker|[大小]王|10|\S)\s*$/;
let chosen;

function choose(row) {
  chosen = row.querySelector("textarea");
  for (const one of rows) one.querySelector("button").setAttribute("aria-pressed", one === row);
}

function showSeats() {
  rows[2].hidden = form.elements.sides.value === "two";
  if (rows[2].hidden && rows[2].contains(chosen)) choose(rows[1]);
  fitFields();
}

/** Make each field as tall as its text, so that a long hand can be read whole. */
function fitFields() {
  for (const field of form.querySelectorAll("textarea")) {
    field.style.height = "auto";
    field.style.height = `${field.scrollHeight + 2 * field.clientTop}px`;
  }
}

function handsChanged() {
  fitFields();
  verdict.replaceChildren(); // it was about other hands
}

function type(text) {
  chosen.value = text.trim();
  handsChanged();
}

for (const row of rows) {
  for (const event of ["click", "focusin"]) row.addEventListener(event, () => choose(row));
}

form.querySelector(".keypad").addEventListener("click", ({ target }) => {
  if (target.value) type(`${chosen.value} ${target.value}`);
  else if ("erases" in target.dataset) type(chosen.value.replace(LAST_CARD, ""));
});

form.addEventListener("change", showSeats);
form.addEventListener("input", handsChanged);
addEventListener("resize", fitFields);
form.addEventListener("keydown", (event) => {
  // In a Chinese input method, Enter only ends the word.
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("textarea")) return;
  event.preventDefault();
  htmx.trigger(form, "submit");
});
// A reload, or Back from the table, then finds the hands as they were.
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
  showLinkInAddressBar();
});
choose(rows[0]);
showSeats();
