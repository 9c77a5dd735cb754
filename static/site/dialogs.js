// Opening and closing dialogs, for buttons with `data-opens` and `data-closes`.
import { isSettling } from "./taps.js";

let isOnDialogEntry = Boolean(history.state?.dialog);
let lastFocused = null;

const openOne = () => document.querySelector("dialog[open]");

export function openDialog(id) {
  const dialog = document.getElementById(id);
  if (dialog.open) return;
  dialog.showModal();
  addHistoryEntry();
  dialog.dispatchEvent(new Event("dialog:opened", { bubbles: true }));
}

/** Gives Back an entry to take, so that it closes the dialog and stays on the page. */
function addHistoryEntry() {
  if (history.state?.dialog) return;
  history.replaceState({ ...history.state, underDialog: true }, "");
  history.pushState({ dialog: true }, "");
  isOnDialogEntry = true;
}

// The entry outlasts its dialog: going back on closing would cancel a navigation that the dialog
// has started. So with no dialog open, Back goes one step further.
addEventListener("popstate", ({ state }) => {
  const isBack = isOnDialogEntry && state?.underDialog;
  isOnDialogEntry = Boolean(state?.dialog);
  if (!isBack) return;
  if (openOne()) openOne().close();
  else history.back();
});

/** Gives the focus back to a control that a redraw has replaced, or else to the dialog's title. */
function restoreFocus() {
  const dialog = openOne();
  if (!dialog || dialog.contains(document.activeElement)) return;
  const controls = [...dialog.querySelectorAll("button, a")];
  const alike = controls.filter(
    ({ textContent, value }) => textContent === lastFocused?.textContent && value === lastFocused.value,
  );
  (alike.length === 1 ? alike[0] : dialog.querySelector("h2")).focus({ preventScroll: true });
}

document.addEventListener("focusin", ({ target }) => (lastFocused = target));
document.addEventListener("htmx:afterSwap", restoreFocus);
document.addEventListener("htmx:oobAfterSwap", restoreFocus);

function isOutside(dialog, { clientX: x, clientY: y }) {
  const box = dialog.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("button");
  if (button?.dataset.opens) openDialog(button.dataset.opens);
  if (button?.matches("[data-closes]")) button.closest("dialog")?.close();
  if (target.matches("dialog") && isOutside(target, event) && !isSettling(target)) target.close();
});
