// How a move is seen, heard and read out.
import { sound, speak } from "./sound.js";

const table = document.getElementById("table");
const multiplier = () => table.querySelector(".times").textContent;
let shownMultiplier = multiplier();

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

export function playCue({ cue, speech, turn }) {
  if (cue === "deal") animateDeal();
  else sound(cue);
  if (cue === "bomb") {
    flare(table, "blast");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  }
  if (multiplier() !== shownMultiplier) table.querySelectorAll(".times").forEach((times) => flare(times, "jump"));
  shownMultiplier = multiplier();
  if (turn === "me") sound("turn", 0.25);
  speak(speech);
}

export function announce({ news }) {
  const log = document.getElementById("news");
  const result = table.querySelector(".result");
  const ending = [...(result?.querySelectorAll("header, .sum, .changes") ?? [])].map((part) => part.innerText);
  log.append(Object.assign(document.createElement("p"), { textContent: [news, ...ending].join(" ") }));
  if (log.children.length > 6) log.firstElementChild.remove();
}

const mute = document.getElementById("mute");
if (mute) {
  mute.checked = document.cookie.includes("muted=true");
  mute.addEventListener("change", () => (document.cookie = `muted=${mute.checked}; path=/games/; samesite=lax`));
}

table.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  const phrase = detail.target.querySelector(":scope > .phrase");
  if (phrase) setTimeout(() => phrase.remove(), 3500);
});
