// Reveals the wild rank: its card turns over in the middle of the table, and flies to its place.
import { remember, remembered } from "../site/seeds.js";
import { currentGame } from "../tables/game.js";

const LASTS = 2000; // ms, as in reveal.css
const byId = (id) => document.getElementById(id);
const table = byId("table");

function reveal() {
  const stage = Object.assign(document.createElement("div"), { className: "reveal" });
  const place = byId("wild-rank");
  const card = place.cloneNode(true);
  card.removeAttribute("id");
  const title = document.createElement("p");
  title.textContent = place.getAttribute("aria-label");
  stage.setAttribute("aria-hidden", "true"); // the table's log reads it out
  stage.append(card, title);
  table.append(stage);

  const [from, to] = [card, place].map((one) => one.getBoundingClientRect());
  const middle = (box) => [box.left + box.width / 2, box.top + box.height / 2];
  const way = middle(to).map((at, axis) => `${at - middle(from)[axis]}px`);
  card.style.setProperty("--home", `translate(${way}) scale(${to.width / from.width})`);
  table.classList.add("revealing");
  setTimeout(() => {
    stage.remove();
    table.classList.remove("revealing");
  }, LASTS);
}

/** Keeps the rank that the table showed, for the check of the shuffle. */
function noteWild(wild) {
  const { game } = currentGame();
  const isNoted = remembered("wilds").some((seen) => seen.game === game && seen.wild === wild);
  if (wild && !isNoted) remember("wilds", { game, wild });
}

const wildRank = () => byId("wild-rank")?.dataset.as;
let shown = wildRank();
noteWild(shown);

new MutationObserver(() => {
  if (wildRank() === shown) return;
  shown = wildRank();
  noteWild(shown);
  if (shown) reveal();
}).observe(byId("centre"), { childList: true });
