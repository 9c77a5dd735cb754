// The choice among a selection's readings. The page asks with "readings:offered", whose target is
// the drawn readings, and hears of the choice by "readings:chosen".
import { openDialog } from "../site/dialogs.js";
import { settle } from "../site/taps.js";

const byId = (id) => document.getElementById(id);
const dialog = byId("chooser");
const readings = () => dialog.querySelector(".readings");
const shownPage = () => dialog.querySelector(".options:not([hidden])");

function offer({ target }) {
  readings().replaceWith(target);
  openDialog("chooser");
}

function turnPage() {
  const page = shownPage();
  const next = page.nextElementSibling ?? page.parentElement.firstElementChild;
  page.hidden = true;
  next.hidden = false;
  next.querySelector(".more").focus();
  settle(dialog);
}

function choose({ value: reading }) {
  if (!dialog.open) return;
  dialog.close();
  settle(byId("hand")); // a second tap would land on it
  const detail = { cards: readings().dataset.cards, reading };
  document.dispatchEvent(new CustomEvent("readings:chosen", { detail }));
}

/** Closes the dialog once the turn has gone, to another tab, the clock or autopilot. */
function closeIfStale() {
  const state = byId("state").firstElementChild.dataset;
  if (state.ply !== readings().dataset.ply || "autopilot" in state) dialog.close();
}

/** Repeats the turn's clock, which the dialog may cover. */
function showTimeLeft() {
  const clock = byId("clock").querySelector(".clock");
  const copy = dialog.querySelector(".time-left");
  copy.textContent = clock?.textContent ?? "";
  copy.classList.toggle("urgent", Boolean(clock?.matches(".urgent")));
}

document.addEventListener("readings:offered", offer);

dialog.addEventListener("click", ({ target }) => {
  const button = target.closest(".reading, .more");
  if (button?.matches(".more")) turnPage();
  else if (button) choose(button);
});

dialog.addEventListener("keydown", (event) => {
  if (!/^\d$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.stopPropagation(); // or the table would take it too, once the dialog has closed
  if (!event.repeat) shownPage().querySelector(`[aria-keyshortcuts="${event.key}"]`)?.click();
});

new MutationObserver(closeIfStale).observe(byId("state"), { childList: true });
new MutationObserver(showTimeLeft).observe(byId("clock"), { childList: true, subtree: true });
