// Opening and closing dialogs, for buttons with `data-opens` and `data-closes`.
import { isSettling } from "./taps.js";

export function openDialog(id) {
  const dialog = document.getElementById(id);
  if (dialog.open) return;
  dialog.showModal();
  dialog.dispatchEvent(new Event("dialog:opened", { bubbles: true }));
}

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

// What can't be seen is not kept up to date.
document.addEventListener("htmx:confirm", (event) => {
  const { target } = event;
  if (target.matches("[data-polls]") && target.closest("dialog:not([open])")) event.preventDefault();
});
