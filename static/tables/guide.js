// Shows each tip during the first turn on which it applies.
const STORED = "ddz.tips";
const guide = document.getElementById("guide");
const table = document.getElementById("table");
const tips = [...guide.querySelectorAll("[data-tip]")];
const learnt = new Set(stored());
let shown = { ply: null, names: new Set() };

function stored() {
  try {
    return localStorage.getItem(STORED)?.split(" ") ?? [];
  } catch {
    return []; // storage is switched off
  }
}

function learn(names) {
  for (const name of names) learnt.add(name);
  try {
    localStorage.setItem(STORED, [...learnt].join(" "));
  } catch {
    // A reload then teaches again.
  }
}

function thatApply(state) {
  if (!("mine" in state) || "autopilot" in state) return [];
  if (state.phase === "bidding") return ["bid"];
  if (state.phase === "doubling") return ["double"];
  if ("stuck" in state) return ["stuck"];
  if (table.querySelector('#hand [aria-pressed="true"]')) return ["play"];
  const hasCounter = table.querySelector("#counter .counter")?.offsetParent;
  return ["select", "canPass" in state && "follow", hasCounter && "counter"].filter(Boolean);
}

function teach() {
  const state = table.dataset;
  if (state.ply !== shown.ply) {
    learn(shown.names);
    shown = { ply: state.ply, names: new Set() };
  }
  const name = thatApply(state).find((one) => !learnt.has(one));
  if (name) shown.names.add(name);
  for (const tip of tips) tip.hidden = tip.dataset.tip !== name;
  guide.hidden = !name;
  table.classList.toggle("teaching", Boolean(name));
}

guide.querySelector("button").addEventListener("click", () => {
  learn(tips.map(({ dataset }) => dataset.tip));
  teach();
});
const watched = ["data-ply", "data-autopilot", "aria-pressed"];
new MutationObserver(teach).observe(table, { subtree: true, attributeFilter: watched });
teach();
