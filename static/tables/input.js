// Buttons and keys. One press does one thing.
const SHORTCUTS = { " ": "#pass", h: "#hint", escape: "#clear" };
const DOUBLE_PRESS = 500; // ms

export const isEnabled = (button) =>
  button?.offsetParent && button.getAttribute("aria-disabled") !== "true";

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

export function bindInput(table, actions) {
  let lastDigit = { key: "", at: 0 };

  /** Returns whether a digit is a double press, which could bid in a new deal unseen. */
  function isSecondPress(key) {
    const isSecond = key === lastDigit.key && performance.now() - lastDigit.at < DOUBLE_PRESS;
    if (!isSecond) lastDigit = { key, at: performance.now() };
    return isSecond;
  }

  /** Moves the focus from a button to the hand, or it would take Enter and Space. */
  function leaveTheButton() {
    const button = document.activeElement.closest(".top button, .aids button, .controls button");
    if (!button || document.querySelector("dialog[open]")) return;
    button.blur();
    actions.focusHand();
  }

  table.addEventListener("mousedown", (event) => {
    const { target } = event;
    if (target.closest("button") && !target.closest("dialog, #hand")) event.preventDefault();
  });

  table.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-does]");
    if (button && button.getAttribute("aria-disabled") !== "true") {
      actions[button.dataset.does](button);
    }
  });

  // A dialog gives the focus back to the button that opened it.
  document.addEventListener("close", leaveTheButton, true);

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !isInView(table)) return;
    if (document.querySelector("dialog[open]") || target.matches("input, textarea, select")) return;
    if (key.startsWith("Arrow")) {
      event.preventDefault();
      return document.dispatchEvent(new CustomEvent("table:arrow", { detail: key }));
    }
    const activates = key === "Enter" || key === " ";
    const isDigit = /^\d$/.test(key);
    const selector = isDigit ? `#bids [aria-keyshortcuts="${key}"]` : SHORTCUTS[key.toLowerCase()];
    if (!activates && !selector) return;
    event.preventDefault();
    if (event.repeat) return;
    // A control that was reached with Tab answers to both keys itself; a card doesn't.
    const control = activates && !target.closest("#hand") && target.closest("button, a");
    if (control) control.click();
    leaveTheButton();
    if (control) return;
    if (key === "Enter") return actions.enter();
    const button = table.querySelector(selector);
    if (isEnabled(button) && !(isDigit && isSecondPress(key))) button.click();
  });

  // Firefox clicks a focused button when Space is let go, whatever became of the press.
  document.addEventListener("keyup", (event) => {
    if (event.key === " " && !event.target.closest("dialog, input")) event.preventDefault();
  });
}
