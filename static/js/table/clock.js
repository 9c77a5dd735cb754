// Counts down a friends' table's turn. The server alone decides when time is up.
const URGENT = 10;
let ticking = null;

export function runClock(part) {
  clearInterval(ticking);
  const clock = part.firstElementChild;
  if (!clock) return;
  const end = performance.now() + 1000 * clock.dataset.seconds;
  const tick = () => {
    const left = Math.max(Math.ceil((end - performance.now()) / 1000), 0);
    clock.textContent = left;
    clock.classList.toggle("urgent", left <= URGENT);
  };
  ticking = setInterval(tick, 200);
  tick();
}
