// Keeps a puzzle's own controls in step with the table.
const table = document.getElementById("table");
const nudge = document.getElementById("nudge");
const nudged = document.getElementById("nudged");
const solution = document.getElementById("solution");
const solved = document.getElementById("solved");

function keepUp() {
  // Room for a second row of cards is kept only once it has been needed.
  if (document.getElementById("hand").children.length > 10) table.classList.add("long-hand");
  nudge.disabled = !("mine" in table.dataset);
  for (const button of table.querySelectorAll(".aids [data-takes-back]")) {
    button.disabled = !("hasTurns" in table.dataset);
  }
  if (nudged.querySelector("input")?.value !== table.dataset.ply) nudged.replaceChildren();
}

// It names the ply on show, so that a second tap, or another tab's, takes back no more.
table.addEventListener("htmx:configRequest", ({ target, detail }) => {
  const to = target.dataset.takesBack;
  if (to) Object.assign(detail.parameters, { to, ply: table.dataset.ply });
});

solution.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.dataset.takesBack && detail.successful) solution.close();
});
solution.addEventListener("close", () => solved.replaceChildren());

document.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (event.key.toLowerCase() === "h" && isPlain && !table.querySelector("dialog[open]")) nudge.click();
});

new MutationObserver(keepUp).observe(table, { attributeFilter: ["data-ply"] });
nudged.addEventListener("htmx:afterSwap", keepUp);
keepUp();
