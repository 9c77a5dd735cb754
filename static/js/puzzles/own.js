// Setting up hands by tapping. The keys only type into the chosen hand; the server reads the text.
const form = document.getElementById("own");
const verdict = document.getElementById("verdict");
const rows = [...form.querySelectorAll(".hand-field")];
const LAST_CARD = /((small|big) joker|[大小]王|10|\S)\s*$/;
let chosen;

function choose(row) {
  chosen = row.querySelector("input");
  for (const one of rows) one.querySelector("button").setAttribute("aria-pressed", one === row);
}

function showSeats() {
  rows[2].hidden = form.elements.sides.value === "two";
  if (rows[2].hidden && rows[2].contains(chosen)) choose(rows[1]);
}

function type(text) {
  chosen.value = text.trim();
  chosen.scrollLeft = chosen.scrollWidth;
  verdict.replaceChildren();
}

for (const row of rows) {
  for (const event of ["click", "focusin"]) row.addEventListener(event, () => choose(row));
}

form.querySelector(".keypad").addEventListener("click", ({ target }) => {
  if (target.value) type(`${chosen.value} ${target.value}`);
  else if ("erases" in target.dataset) type(chosen.value.replace(LAST_CARD, ""));
});

form.addEventListener("change", showSeats);
form.addEventListener("input", () => verdict.replaceChildren()); // it was about other hands
// A reload, or Back from the table, then finds the hands as they were.
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
});
choose(rows[0]);
showSeats();
