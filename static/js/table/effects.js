// How a move is seen, heard and read out.
import { sound, speak } from "./sound.js";

const table = document.getElementById("table");
const multiplier = () => table.querySelector(".times").textContent;
let shownMultiplier = multiplier();
let mayVibrate = false; // browsers allow it only after a tap
table.addEventListener("click", ({ isTrusted }) => (mayVibrate ||= isTrusted));

function flare(element, name) {
  element.classList.add(name);
  setTimeout(() => element.classList.remove(name), 700);
}

export function animateDeal() {
  [...document.getElementById("hand").children].forEach((button, place) => {
    button.style.setProperty("--place", place);
    button.classList.add("dealt");
  });
  sound("deal");
}

export function playCue({ cue, speech, mine }) {
  if (cue === "deal") animateDeal();
  else sound(cue);
  if (cue === "bomb") {
    flare(table, "blast");
    if (mayVibrate) navigator.vibrate?.(120);
  }
  if (multiplier() !== shownMultiplier) {
    for (const times of table.querySelectorAll(".times")) flare(times, "jump");
  }
  shownMultiplier = multiplier();
  if (mine !== undefined) sound("turn", 0.25);
  speak(speech);
}

export function announce({ news }) {
  const log = document.getElementById("news");
  const ending = table.querySelectorAll(".result header, .result .sum, .result .changes");
  const line = document.createElement("p");
  line.textContent = [news, ...[...ending].map((part) => part.innerText)].join(" ");
  log.append(line);
  if (log.children.length > 6) log.firstElementChild.remove();
}

table.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  const phrase = detail.target.querySelector(":scope > .phrase");
  if (phrase) setTimeout(() => phrase.remove(), 3500);
});
