// The live table. The server decides everything; this selects, sends, and makes it felt.
import { settle } from "../taps.js";
import { showSaved } from "../autosave.js";
import { openDialog } from "../dialogs.js";
import { forgetOffline } from "../notices.js";
import { noteHand } from "../seeds.js";
import { announce, animateDeal, playCue } from "./effects.js";
import { Hand } from "./hand.js";
import { HintLine } from "./hint-line.js";
import { Hints } from "./hints.js";
import { bindInput, isEnabled } from "./input.js";
import { askToLeave, dropTheQuestion, leave, showThatLeavingFailed } from "./leaving.js";
import { swapParts } from "./parts.js";
import { connect, isConnected, receivePong, send } from "./socket.js";

const RESULT_SETTLES = 1000; // ms in which a tap or Enter was still meant for the last play
const byId = (id) => document.getElementById(id);
const readState = () => ({ ...byId("state").firstElementChild.dataset });
const settings = byId("settings").querySelector("form");
const words = byId("hint-line").dataset;

let state = readState();
let sentMove = null; // for this ply. It names the ply, so sending it again is safe.
let endedAt = performance.now();

const hintLine = new HintLine(byId("hint-line"));
const hints = new Hints();
const hand = new Hand(byId("hand"), { onChange: showSelection, onSwipeEnd: pickSmartly, widthOfTap });
const mayMove = () => "mine" in state && !sentMove;

function widthOfTap() {
  return settings.elements.smart_pick.checked ? Number(state.width) : 1;
}

function pickSmartly() {
  if (settings.elements.smart_pick.checked && hintLine.within.length) hand.select(hintLine.within);
}

function noteDeal() {
  if (!("watching" in state)) noteHand(byId("table").dataset, state.redeals, hand.cards);
}

function showSelection() {
  const advice = hints.adviceFor(state.ply, hand.selection);
  hintLine.show(state, hand.selection, advice);
  if (sentMove && !isConnected()) hintLine.warn(words.unsent);
  const mayPlay = mayMove() && state.phase === "playing";
  const enabled = {
    play: mayPlay && hand.selection,
    pass: mayPlay && "canPass" in state,
    hint: mayPlay && !("stuck" in state),
    clear: hand.selection,
  };
  for (const [id, on] of Object.entries(enabled)) byId(id).setAttribute("aria-disabled", !on);
  byId("pass").classList.toggle("advised", Boolean(advice && mayPlay));
  byId("autopilot").setAttribute("aria-pressed", "autopilot" in state);
}

function sendOrWarn(command) {
  if (!send(command)) hintLine.warn(words.offline);
}

function move(command) {
  if (!mayMove()) return;
  sentMove = { ...command, ply: Number(state.ply) };
  if (isConnected()) send(sentMove);
  showSelection();
}

function showHint() {
  if (hintLine.within.length) hand.select(hintLine.within);
  else if (hints.has(state.ply)) hand.select(hints.next());
  else sendOrWarn({ do: "hints" });
}

const actions = {
  bid: (button) => move({ do: "bid", bid: Number(button.value) }),
  double: (button) => move({ do: "double", factor: Number(button.value) }),
  play: () => move({ do: "play", cards: hand.selection }),
  pass: () => {
    move({ do: "play", cards: "" });
    hand.select([]);
  },
  hint: showHint,
  clear: (button) => {
    if (!isConnected() && button.id === "clear") sentMove = null; // second thoughts, in time
    hints.restart();
    hand.select([]);
  },
  autopilot: () => sendOrWarn({ do: "autopilot", on: !("autopilot" in state) }),
  hurry: () => sendOrWarn({ do: "hurry", ply: Number(state.ply) }),
  moves: () => send({ do: "moves" }),
  exit: () => askToLeave(state),
  leave: (button) => leave(Number(button.value)),
  focusHand: () => hand.focus(),
  enter: () => {
    if (state.turn) return isEnabled(byId("play")) && actions.play();
    if (performance.now() - endedAt > RESULT_SETTLES) byId("again")?.click();
  },
};

const replies = {
  verdict: (reply) => {
    hintLine.receive(reply);
    if (hand.wasSwiped) pickSmartly();
  },
  notice: ({ text }) => {
    sentMove = null;
    showSelection();
    hintLine.warn(text);
  },
  hints: (reply) => {
    hints.receive(reply);
    if (hints.has(state.ply)) hand.select(hints.next());
  },
  pong: receivePong,
  changed: () => htmx.trigger(document.body, "room:changed"),
  new_cost: () => openDialog("leaving"),
  go: ({ text }) => location.assign(text),
};

/** What the buttons would do. Under autopilot, that doesn't change from move to move. */
const decisionIn = (now) => ("autopilot" in now ? "resume" : "mine" in now && now.ply);

function showState() {
  const before = state;
  state = readState();
  if (decisionIn(state) !== decisionIn(before)) settle(document.querySelector(".controls"));
  if ("autopilot" in state !== "autopilot" in before) settle(byId("autopilot"));
  if (state.ply !== before.ply) {
    sentMove = null;
    if (state.redeals !== before.redeals) {
      hand.select([]);
      noteDeal();
    }
    if (!state.turn) {
      endedAt = performance.now();
      settle(byId("result"), RESULT_SETTLES);
      dropTheQuestion();
    }
    if (byId("moves-dialog").open) actions.moves();
    playCue(state);
    announce(state);
  }
  showSelection();
}

function showSettings({ firstElementChild: { dataset: saved } }) {
  if (!saved.pace) return; // watchers are drawn for all alike
  for (const { name, type } of settings.querySelectorAll("input")) {
    const value = saved[name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())];
    showSaved(settings, name, type === "checkbox" ? value !== undefined : value);
  }
}

const onPart = {
  state: showState,
  hand: () => hand.redrawn(),
  saved_settings: showSettings,
  moves: (part) => part.querySelector("li:last-child")?.scrollIntoView(),
  reply: ({ firstElementChild: { dataset } }) => replies[dataset.kind](dataset),
};

connect({
  onMessage: (fragments) => swapParts(fragments).forEach((part) => onPart[part.id]?.(part)),
  onOpen: () => {
    if (sentMove) send(sentMove);
    if (byId("moves-dialog").open) actions.moves();
    forgetOffline();
    hintLine.forget();
    showSelection();
  },
  onLost: () => {
    showThatLeavingFailed();
    hintLine.warn(sentMove ? words.unsent : words.offline);
  },
});
bindInput(byId("table"), actions);
if (state.phase === "bidding") animateDeal();
noteDeal();
showSelection();
