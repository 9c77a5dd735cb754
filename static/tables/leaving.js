// 回大厅, and the dialog that shows what it costs.
import { openDialog } from "../site/dialogs.js";
import { settle } from "../site/taps.js";
import { SLOW_AFTER } from "./pending.js";
import { isClosedForGood, send, whenAlive } from "./socket.js";

const TIME_TO_READ = 1200; // ms in which a new amount can't be agreed to
const dialog = document.getElementById("leaving");
const cost = document.getElementById("leaving_cost");
const leaveButton = dialog.querySelector('[data-does="leave"]');
let isWanted = false;
let slowTimer = null;
let readingTimer = null;

function showNote(name) {
  for (const note of dialog.querySelectorAll("[data-note]")) note.hidden = note.dataset.note !== name;
}

/** Stops waiting to leave, and says why in the dialog. */
function stopLeaving(note) {
  isWanted = false;
  clearTimeout(slowTimer);
  leaveButton.removeAttribute("data-pending");
  allowStaying(true);
  showNote(note);
}

function allowStaying(isAllowed) {
  for (const button of dialog.querySelectorAll("[data-closes]")) button.disabled = !isAllowed;
}

export function askToLeave(state) {
  const mustAsk = cost.querySelector("[data-ask]");
  if (isClosedForGood() || !(state.turn || mustAsk)) location.assign("/");
  else if (mustAsk) openDialog("leaving");
  else leave();
}

/** Leaves at the amount on show, once the connection has answered, if the player still means it. */
export function leave() {
  if (isWanted) return;
  const amount = Number(cost.firstElementChild.dataset.amount ?? 0);
  stopLeaving();
  isWanted = true;
  leaveButton.setAttribute("data-pending", "");
  let wasDialogShown = dialog.open;
  slowTimer = setTimeout(() => {
    openDialog("leaving");
    wasDialogShown = true;
    showNote("slow");
  }, SLOW_AFTER);
  const mayBeAlive = whenAlive(() => {
    // A dialog's "close" event comes a frame after it has closed, and the answer may come first.
    if (!isWanted || (wasDialogShown && !dialog.open)) return;
    allowStaying(false);
    send({ do: "leave", amount });
  });
  if (!mayBeAlive) showThatLeavingFailed();
}

export function finishLeaving(address) {
  clearTimeout(slowTimer);
  location.assign(address);
}

export function showThatLeavingFailed() {
  if (!isWanted) return;
  openDialog("leaving");
  stopLeaving("offline");
}

/** Asks again when the cost changes under the question, and takes no answer until it can be read. */
export function showNewCost() {
  if (!dialog.open && !isWanted) return;
  openDialog("leaving");
  stopLeaving("changed");
  settle(leaveButton, TIME_TO_READ);
  leaveButton.setAttribute("aria-disabled", true);
  clearTimeout(readingTimer);
  readingTimer = setTimeout(() => leaveButton.removeAttribute("aria-disabled"), TIME_TO_READ);
}

/** Withdraws the question, which was about a game that has now ended. */
export function dropTheQuestion() {
  if (dialog.open) dialog.close();
  stopLeaving();
}

dialog.addEventListener("close", () => stopLeaving());
