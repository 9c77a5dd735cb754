// A tap does what the player could see when they made it, once.
//
// Controls that have just appeared, moved or changed their meaning are "settling": a finger that is
// already on its way was aimed at something else. A control whose request is under way is "busy".
const SETTLING = 400; // ms: longer than a double tap
const LONGEST_WAIT = 20000; // ms, after which a request that hangs may be tried again
const settledAt = new WeakMap();
const settling = new WeakMap();
const waiting = new WeakMap();
const controlsBefore = new WeakMap();
let pressedAt = 0;

function mark(element, name, timers, duration) {
  clearTimeout(timers.get(element));
  element.setAttribute(name, "");
  timers.set(element, setTimeout(() => element.removeAttribute(name), duration));
}

export function settle(element, duration = SETTLING) {
  settledAt.set(element, performance.now());
  mark(element, "data-settling", settling, duration);
}

export const isSettling = (element) => Boolean(element.closest("[data-settling]"));

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function hasChangedSincePress(element) {
  if (!element) return false;
  return settledAt.get(element) > pressedAt || hasChangedSincePress(element.parentElement);
}

function controlsIn(element) {
  const describe = (control) => `${control.textContent} ${control.getBoundingClientRect().top}`;
  return [...element.querySelectorAll(".button")].map(describe).join();
}

document.addEventListener("pointerdown", () => (pressedAt = performance.now()), true);

document.addEventListener("click", (event) => {
  const control = event.target.closest(".button:not([data-harmless])");
  const isHeldOver = event.detail > 0 && hasChangedSincePress(control);
  if (isHeldOver || control?.matches("[data-busy]")) stop(event);
}, true);

document.addEventListener("submit", (event) => {
  if (event.target.matches("[data-busy]")) stop(event);
  else mark(event.target, "data-busy", waiting, LONGEST_WAIT);
}, true);

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target.matches("button")) mark(target, "data-busy", waiting, LONGEST_WAIT);
});

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  const isLeaving = xhr.getResponseHeader("HX-Redirect");
  if (elt.matches("[data-busy]") && !isLeaving) {
    mark(elt, "data-busy", waiting, SETTLING);
    settle(elt);
  }
});

for (const before of ["htmx:beforeSwap", "htmx:oobBeforeSwap"]) {
  document.addEventListener(before, ({ detail: { target } }) => {
    controlsBefore.set(target, controlsIn(target));
  });
}

for (const after of ["htmx:afterSwap", "htmx:oobAfterSwap"]) {
  document.addEventListener(after, ({ target }) => {
    const controls = controlsIn(target);
    if (controls && controls !== controlsBefore.get(target)) settle(target);
  });
}

// A dialog covers the page, and closing it uncovers the page. So does arriving on one.
document.addEventListener("dialog:opened", ({ target }) => settle(target));
document.addEventListener("close", () => settle(document.body), true);
settle(document.body);
