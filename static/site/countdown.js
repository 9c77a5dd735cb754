// Counts down each element with `data-seconds`. The server alone decides when time is up.
const URGENT = 10;
const ends = new WeakMap();

function tick() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    if (!ends.has(clock)) ends.set(clock, performance.now() + 1000 * clock.dataset.seconds);
    const left = Math.max(Math.ceil((ends.get(clock) - performance.now()) / 1000), 0);
    if (clock.textContent === `${left}`) continue;
    clock.textContent = left;
    clock.classList.toggle("urgent", left <= URGENT);
  }
}

setInterval(tick, 250);
document.addEventListener("htmx:oobAfterSwap", tick);
tick();
