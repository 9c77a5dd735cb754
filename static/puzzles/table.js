// Keeps a puzzle's own controls in step with the table.
import { openDialog } from "../site/dialogs.js";

const table = document.getElementById("table");
const nudge = document.getElementById("nudge");
const nudged = document.getElementById("nudged");
const solution = document.getElementById("solution");
const solved = document.getElementById("solved");
const refuted = document.getElementById("refuted");
const refutation = document.getElementById("refutation");
let wasMyTurn = "mine" in table.dataset;
let isRefuted = false;

function keepUp() {
  nudge.disabled = !("mine" in table.dataset);
  for (const button of table.querySelectorAll(".aids [data-takes-back]")) {
    button.disabled = !("hasTurns" in table.dataset);
  }
  if (nudged.querySelector("input")?.value !== table.dataset.ply) nudged.replaceChildren();
}

/** Asks whether the win is gone: after the player's move, and for as long as it is. */
function checkMove() {
  if ((wasMyTurn || isRefuted) && !refutation.open) htmx.trigger(refuted, "moved");
  wasMyTurn = "mine" in table.dataset;
}

refutation.addEventListener("close", checkMove);
refuted.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (!refuted.children.length) refuted.replaceChildren();
  const isNews = !isRefuted && detail.requestConfig.triggeringEvent?.type === "moved";
  isRefuted = refuted.hasChildNodes();
  if (isRefuted && isNews && !table.querySelector("dialog[open]")) openDialog("refutation");
});

// It names the ply on show, so that a second tap, or another tab's, takes back no more.
table.addEventListener("htmx:configRequest", ({ target, detail }) => {
  const to = target.dataset.takesBack;
  if (to) Object.assign(detail.parameters, { to, ply: table.dataset.ply });
});

for (const dialog of [solution, refutation]) {
  dialog.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (target.dataset.takesBack && detail.successful) dialog.close();
  });
}
solution.addEventListener("close", () => solved.replaceChildren());

document.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (event.key.toLowerCase() === "h" && isPlain && !table.querySelector("dialog[open]")) nudge.click();
});

for (const follow of [keepUp, checkMove]) {
  new MutationObserver(follow).observe(table, { attributeFilter: ["data-ply"] });
}
nudged.addEventListener("htmx:afterSwap", keepUp);
keepUp();
