// The live table. The server decides everything; this selects, sends, and makes it felt.
import { noteHand } from "../seeds.js";
import { runClock } from "./clock.js";
import { announce, animateDeal, playCue } from "./effects.js";
import { Hand } from "./hand.js";
import { HintLine } from "./hint-line.js";
import { bindInput, isEnabled } from "./input.js";
import { connect, isClosedForGood, send } from "./socket.js";

const byId = (id) => document.getElementById(id);
const readState = () => ({ ...byId("state").firstElementChild.dataset });

let state = readState();
let awaitedPly = null; // a move has been sent for it, so a second tap sends nothing
let hints = null; // { ply, plays, next }
let endedAt = performance.now();

const hintLine = new HintLine(byId("hint-line"));
const hand = new Hand(byId("hand"), showSelection);
const mayMove = () => state.turn === "me" && awaitedPly !== state.ply;

const noteDeal = () => noteHand(byId("table").dataset, state.redeals, hand.cards);

function showSelection() {
  hintLine.show(state, hand.selection, send);
  enableButtons();
}

function enableButtons() {
  const mayPlay = mayMove() && state.phase === "playing";
  const enabled = {
    play: mayPlay && hand.selection,
    pass: mayPlay && "canPass" in state,
    hint: mayPlay && !("stuck" in state),
    clear: hand.selection,
  };
  for (const [id, on] of Object.entries(enabled)) byId(id).setAttribute("aria-disabled", !on);
  byId("autopilot").setAttribute("aria-pressed", "autopilot" in state);
}

function move(command) {
  if (!mayMove()) return;
  awaitedPly = state.ply;
  send({ ...command, ply: Number(state.ply) });
  enableButtons();
}

function nextHint() {
  if (hints?.ply !== state.ply) return send({ do: "hints" });
  hand.select(hints.plays[hints.next++ % hints.plays.length].split(" "));
}

function leave(amount) {
  send({ do: "leave", amount });
}

const actions = {
  bid: (button) => move({ do: "bid", bid: Number(button.value) }),
  play: () => move({ do: "play", cards: hand.selection }),
  pass: () => {
    move({ do: "play", cards: "" });
    hand.select([]);
  },
  hint: nextHint,
  clear: () => {
    hand.select([]);
    if (hints) hints.next = 0;
  },
  autopilot: () => send({ do: "autopilot", on: !("autopilot" in state) }),
  moves: () => send({ do: "moves" }),
  say: (button) => send({ do: "say", phrase: button.value }),
  leave: (button) => leave(Number(button.value)),
  exit: () => {
    const mustAsk = byId("quote").querySelector("[data-ask]");
    if (isClosedForGood() || !(state.turn || mustAsk)) location.assign("/");
    else if (mustAsk) byId("leaving").showModal();
    else leave(0);
  },
  enter: () => {
    if (state.turn) return isEnabled(byId("play")) && actions.play();
    if (performance.now() - endedAt > 1000) byId("again")?.click();
  },
};

const replies = {
  verdict: (reply) => hintLine.receive(reply),
  notice: ({ text }) => {
    awaitedPly = null;
    hintLine.warn(text);
    enableButtons();
  },
  hints: ({ ply, cards }) => {
    hints = { ply, plays: cards.split(","), next: 0 };
    if (ply === state.ply) nextHint();
  },
  requote: () => byId("leaving").open || byId("leaving").showModal(),
  go: ({ text }) => location.assign(text),
};

function showState() {
  const before = state;
  state = readState();
  if (state.ply !== before.ply) {
    if (state.redeals !== before.redeals) {
      hand.select([]);
      noteDeal();
    }
    if (!state.turn) endedAt = performance.now();
    if (byId("moves-dialog").open) actions.moves();
    playCue(state);
    announce(state);
  }
  showSelection();
}

const onPart = {
  state: showState,
  hand: () => hand.redrawn(),
  clock: () => runClock(byId("clock")),
  moves: (part) => part.querySelector("li:last-child")?.scrollIntoView(),
  reply: ({ firstElementChild: { dataset } }) => replies[dataset.kind](dataset),
};

connect(byId("table"), {
  onPart: (part) => onPart[part.id]?.(part),
  onOpen: () => {
    awaitedPly = null; // a move may have been lost with the connection
    hintLine.forget();
    showSelection();
  },
});
bindInput(byId("table"), actions, () => state.ply);
if (state.phase === "bidding") animateDeal();
noteDeal();
runClock(byId("clock"));
showSelection();
