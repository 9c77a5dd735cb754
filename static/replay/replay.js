// Steps a replay. The slider holds the step, and htmx fetches the table for it.
import { setQuery } from "../site/links.js";

const PAUSE = 1300; // ms a move, in automatic play
const slider = document.getElementById("step");
const autoplay = document.getElementById("autoplay");
const commentary = document.getElementById("commentary");
const list = document.getElementById("move-list");
const reading = document.getElementById("reading"); // the coach's line has none
const isReading = () => Boolean(reading) && !reading.hidden;
const KEYS = { ArrowLeft: "-1", ArrowRight: "+1", Home: "0", End: slider.max };
let timer;
let hasStepped = false;

function linkToStep() {
  setQuery(slider.valueAsNumber ? `?step=${slider.value}` : "");
}

function markStep() {
  linkToStep();
  for (const move of list.querySelectorAll("button")) {
    const isNext = move.dataset.step === slider.value;
    move.setAttribute("aria-current", isNext && "step");
    if (isNext) list.scrollTop = move.offsetTop - list.clientHeight / 2;
  }
}

/** `step` is a number, or a signed offset from the present one. */
function go(step) {
  slider.value = Number(step) + (/^[+-]/.test(step) ? slider.valueAsNumber : 0);
  slider.dispatchEvent(new Event("input"));
}

function playAutomatically(on) {
  clearInterval(timer);
  autoplay.setAttribute("aria-pressed", on);
  if (!on) return;
  const advance = () => {
    go(slider.value === slider.max ? "0" : "+1");
    if (slider.value === slider.max) playAutomatically(false);
  };
  timer = setInterval(advance, PAUSE);
  advance();
}

/** On a small screen, the story gives way to the position and what is said of it. */
function showPosition() {
  if (isReading()) return reading.scrollIntoView({ block: "nearest" });
  document.querySelector(".table").scrollIntoView({ block: "nearest" });
  commentary.scrollIntoView({ block: "nearest" }); // last, in case both don't fit
}

function followStep() {
  hasStepped = true;
  showPosition();
}

// The position and comment that arrive may be taller than those on show.
slider.addEventListener("htmx:afterRequest", () => {
  if (hasStepped && autoplay.getAttribute("aria-pressed") === "false") showPosition();
});

slider.addEventListener("input", ({ isTrusted }) => {
  if (isTrusted) playAutomatically(false);
  markStep();
  if (isReading()) htmx.trigger(reading, "read");
});

document.getElementById("read")?.addEventListener("click", ({ currentTarget }) => {
  reading.hidden = !reading.hidden;
  currentTarget.setAttribute("aria-expanded", isReading());
  if (!isReading()) return showPosition();
  reading.addEventListener("htmx:afterSwap", showPosition, { once: true });
  htmx.trigger(reading, "read");
});

slider.addEventListener("change", showPosition);

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step], #autoplay");
  if (!button) return;
  playAutomatically(button === autoplay && button.getAttribute("aria-pressed") === "false");
  if (button !== autoplay) go(button.dataset.step);
  followStep();
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.metaKey || event.ctrlKey) return;
  if (!(event.key in KEYS) || event.target.matches("input")) return;
  event.preventDefault();
  playAutomatically(false);
  go(KEYS[event.key]);
  followStep();
});

// Sharing brings the game's link, which has no step yet.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.querySelector("[data-page-link]")) linkToStep();
});

// The coach's new verdicts may concern the step on show.
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "story") go("+0");
});

markStep();
if (slider.valueAsNumber) showPosition();
