// The board. The server reads and checks every card; this shows the fields that apply.
import { keypad } from "../site/keypad.js";
import { settle } from "../site/taps.js";

const form = document.getElementById("position");
const answer = document.getElementById("answer");
const trouble = document.getElementById("trouble");
const fields = form.elements;
const row = (name) => document.getElementById(`${name}-field`);
const SEATS = ["mine", "next", "last"];
const PAUSE = 400; // ms without a key, after which the hand is counted
let counting;
let withdrawn = []; // the offers that were taken off the page, until their request succeeds
let sent = ""; // the typed play that the last request carried

/** `action` is "undo", "add", a play, or nothing, to have the plays listed again. */
const edit = (action) => htmx.trigger(form, "edit", { action });
const { choose, show } = keypad(form, (field) =>
  field === fields.said && field.value.trim() ? edit("add") : htmx.trigger(form, "submit"),
);

function showFields() {
  const landlord = SEATS.indexOf(fields.sides.value);
  const playing = landlord >= 0;
  const [wild, doubling] = [fields.wild, fields.doubling].map(({ checked }) => playing && checked);
  const when = { bidding: !playing, playing, wild, doubling };
  for (const part of form.querySelectorAll("[data-when]")) part.hidden = !when[part.dataset.when];
  show(row("bottom"), playing);
  show(row("said"), playing);
  show(row("open"), doubling && landlord > 0 && fields[`factor_${landlord}`].value === "4");
}

function showCourse() {
  const { toPlay, cards } = fields.plays.dataset;
  row("hand").querySelector("button").dataset.cards = cards;
  if (toPlay) row("said").querySelector("button").textContent = toPlay;
  form.querySelector('[value="undo"]').disabled = !fields.plays.value;
}

const isBeside = () => answer.offsetLeft > form.offsetLeft;

function showOutcome() {
  if (answer.firstElementChild) answer.scrollIntoView({ block: isBeside() ? "nearest" : "start" });
  else if (trouble.firstElementChild) trouble.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-edits]")) return;
  choose(row("said"));
  edit(target.value);
  if (target.closest(".entering")) return;
  // It offered one play, so a second tap must not enter that again.
  withdrawn = [answer, trouble].map((offer) => [offer, [...offer.childNodes]]);
  for (const [offer] of withdrawn) offer.replaceChildren();
  settle(document.body);
  row("said").scrollIntoView({ block: "center" });
});

form.addEventListener("input", ({ target }) => {
  answer.replaceChildren(); // it was about another position
  clearTimeout(counting);
  if (target === fields.hand) counting = setTimeout(() => edit(""), PAUSE);
});
form.addEventListener("change", ({ target }) => {
  showFields();
  if (!target.matches("textarea")) edit("");
});

form.addEventListener("htmx:configRequest", ({ detail }) => {
  clearTimeout(counting);
  sent = fields.said.value;
  if (detail.triggeringEvent.type === "edit") detail.parameters.do = detail.triggeringEvent.detail.action;
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  const offers = withdrawn.splice(0);
  if (!detail.successful) return offers.forEach(([offer, nodes]) => offer.append(...nodes));
  const { address, saidTaken } = fields.plays.dataset;
  // What was tapped while the request was under way stays, as the start of the next play.
  if (saidTaken !== undefined) fields.said.value = fields.said.value.replace(sent, "").trim();
  if (address) history.replaceState(null, "", address); // a reload then loses nothing
  showCourse();
  showOutcome();
});

showFields();
showCourse();
showOutcome();
