// Buttons and keys. One press does one thing, and only for the turn in which it began.
const SHORTCUTS = { " ": "#pass", h: "#hint", escape: "#clear" };

export const isEnabled = (button) =>
  button?.offsetParent && button.getAttribute("aria-disabled") !== "true";

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

export function bindInput(table, actions, currentPly) {
  let pressedAt = null;

  document.addEventListener("pointerdown", () => (pressedAt = currentPly()), true);
  // The mouse gives the table's buttons no focus, so that Enter and Space keep their meaning.
  table.addEventListener("mousedown", (event) => {
    const { target } = event;
    if (target.closest("button") && !target.closest("dialog, #hand")) event.preventDefault();
  });

  table.addEventListener("click", (event) => {
    const button = event.target.closest("[data-does]");
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    const isHeldOver =
      pressedAt !== null && pressedAt !== currentPly() && button.closest(".controls");
    pressedAt = null;
    if (!isHeldOver || button.dataset.does === "autopilot") actions[button.dataset.does](button);
  });

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !isInView(table)) return;
    if (document.querySelector("dialog[open]") || target.matches("input, textarea, select")) return;
    if (key.startsWith("Arrow")) {
      event.preventDefault();
      return document.dispatchEvent(new CustomEvent("table:arrow", { detail: key }));
    }
    const activates = key === "Enter" || key === " ";
    // A control that was reached with Tab answers to both keys itself; a card doesn't.
    const control = activates && !target.closest("#hand") && target.closest("button, a");
    const selector = /^\d$/.test(key) ? `#bids [value="${key}"]` : SHORTCUTS[key.toLowerCase()];
    if (!activates && !selector) return;
    event.preventDefault();
    if (event.repeat) return;
    pressedAt = null;
    if (control) return control.click();
    if (key === "Enter") return actions.enter();
    const button = table.querySelector(selector);
    if (isEnabled(button)) button.click();
  });

  // Firefox clicks a focused button when Space is let go, whatever became of the press.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && !event.target.closest("dialog, input")) event.preventDefault();
  });
}
