// Animates a move, sounds it and reads it out.
import { sound, speak } from "./sound.js";

const MOMENT = 1100; // ms, as in moments.css
const BEAT = 800; // ms that the last play has to itself, as in result.css
const table = document.getElementById("table");
const moment = document.getElementById("moment");
const multiplier = () => table.querySelector(".times").textContent;
let shownMultiplier = multiplier();
let momentEnds = null;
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

function celebrate(kind, name) {
  // New elements, so that their animations start again.
  const title = Object.assign(document.createElement("b"), { textContent: name });
  moment.replaceChildren(document.createElement("i"), title);
  moment.dataset.kind = kind;
  clearTimeout(momentEnds);
  momentEnds = setTimeout(() => delete moment.dataset.kind, MOMENT);
  const isBomb = kind.endsWith("bomb"); // with wilds, there are three kinds
  sound(isBomb ? "bomb" : kind);
  if (!isBomb && kind !== "rocket") return;
  flare(table, "blast");
  if (mayVibrate && !matchMedia("(prefers-reduced-motion: reduce)").matches) navigator.vibrate?.(120);
}

function playEnding({ ending, spring, springName }) {
  table.classList.add("ending");
  setTimeout(() => {
    if (spring) celebrate(spring, springName);
    if (ending) sound(ending, spring ? 0.9 : 0);
    if (spring) speak(spring === "spring" ? "春天" : "反春天");
  }, BEAT);
}

function showPhrase(place, text) {
  const phrase = Object.assign(document.createElement("p"), { className: "phrase" });
  phrase.textContent = text;
  document.getElementById(`phrase_${place}`).replaceChildren(phrase);
  fadeLater(phrase);
}

const fadeLater = (phrase) => setTimeout(() => phrase.remove(), 3500);

export function playCue(state) {
  const { cue, cueName, reaction } = state;
  if (cue === "deal") animateDeal();
  else if (cueName) celebrate(cue, cueName);
  else sound(cue);
  if (multiplier() !== shownMultiplier && cue !== "deal") {
    for (const times of table.querySelectorAll(".times")) flare(times, "jump");
  }
  shownMultiplier = multiplier();
  if ("mine" in state) sound("turn", 0.25);
  speak(state.speech);
  if (reaction) showPhrase(state.reactionAt, reaction);
  if (!state.turn) playEnding(state);
}

export function announce({ announcement }) {
  const log = document.getElementById("news");
  const ending = table.querySelectorAll(".result header, .result .sum, .result .changes");
  const line = document.createElement("p");
  line.textContent = [announcement, ...[...ending].map((part) => part.textContent)].join(" ");
  log.append(line);
  if (log.children.length > 6) log.firstElementChild.remove();
}

table.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  const phrase = detail.target.querySelector(":scope > .phrase");
  if (phrase) fadeLater(phrase);
});
