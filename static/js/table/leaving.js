// 回大厅, and the dialog that shows what it costs.
import { openDialog } from "../dialogs.js";
import { isClosedForGood, send, whenAlive } from "./socket.js";

const dialog = document.getElementById("leaving");
const offline = document.getElementById("leaving-offline");

export function askToLeave(state) {
  const mustAsk = dialog.querySelector("[data-ask]");
  offline.hidden = true;
  if (isClosedForGood() || !(state.turn || mustAsk)) location.assign("/");
  else if (mustAsk || !send({ do: "leave", amount: 0 })) openDialog("leaving");
}

/** It goes out only over a line that has just answered, and only if the player still means it. */
export function leave(amount) {
  let isMeant = true;
  dialog.addEventListener("close", () => (isMeant = false), { once: true });
  offline.hidden = whenAlive(() => isMeant && dialog.open && send({ do: "leave", amount }));
}

export function showThatLeavingFailed() {
  offline.hidden = false;
}

/** The question was about a game that has now ended. */
export function dropTheQuestion() {
  if (dialog.open) dialog.close();
}
