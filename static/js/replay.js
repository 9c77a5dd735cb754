// Steps a replay. The slider holds the step, and htmx fetches the table for it.
const slider = document.getElementById("step");
const KEYS = { ArrowLeft: "-1", ArrowRight: "+1", Home: "0", End: slider.max };

function markStep() {
  document.querySelector("output").value = `${slider.value}/${slider.max}`;
  const x = (100 * slider.value) / slider.max;
  document.querySelector(".chart .cursor")?.setAttribute("d", `M${x} 0v100`);
}

/** `step` is a number, or a signed offset from the present one. */
function go(step) {
  slider.value = Number(step) + (/^[+-]/.test(step) ? slider.valueAsNumber : 0);
  slider.dispatchEvent(new Event("input"));
}

slider.addEventListener("input", () => {
  history.replaceState(null, "", `?step=${slider.value}`);
  markStep();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  go(button.dataset.step);
  if (button.closest("aside")) scrollTo({ top: 0, behavior: "smooth" });
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  if (!(event.key in KEYS) || event.target.matches("input")) return;
  event.preventDefault();
  go(KEYS[event.key]);
});

// The coach's new verdicts may concern the step on show.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.matches("#coach") && target.querySelector(".chart")) go("+0");
});

markStep();
