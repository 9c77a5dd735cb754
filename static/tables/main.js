// The live table. The server decides everything; this selects, sends, and makes it felt.
import { settle } from "../site/taps.js";
import { showSaved } from "../site/autosave.js";
import { forgetOffline, showNotice } from "../site/notices.js";
import { drawSeed, noteHand } from "../site/seeds.js";
import { announce, animateDeal, playCue } from "./effects.js";
import { currentGame, gameAt, showAddress } from "./game.js";
import { Hand } from "./hand.js";
import { HintLine } from "./hint-line.js";
import { Hints } from "./hints.js";
import { bindInput, isEnabled } from "./input.js";
import * as leaving from "./leaving.js";
import { swapParts } from "./parts.js";
import { Pending } from "./pending.js";
import { connect, isClosedForGood, isConnected, receivePong, send } from "./socket.js";

const RESULT_SETTLES = 1000; // ms in which a tap or Enter was still meant for the last play
const byId = (id) => document.getElementById(id);
const readState = () => ({ ...byId("state").firstElementChild.dataset });
const settings = byId("own-settings");
const words = byId("hint-line").dataset;

let state = readState();
let endedAt = performance.now();

const hintLine = new HintLine(byId("hint-line"));
let hints = new Hints();
const hand = new Hand(byId("hand"), { onChange: onSelect, onSwipeEnd: pickSmartly, widthOfTap });
const move = new Pending(showSelection); // it names its ply, so sending it again is safe
const autopilot = new Pending(showSelection);
const nextGame = new Pending(() => {});
const mayMove = () => "mine" in state && !move.isSent && !isClosedForGood();

function widthOfTap() {
  return settings.elements.smart_pick.checked ? Number(state.width) : 1;
}

function pickSmartly() {
  if (settings.elements.smart_pick.checked && hintLine.within.length) hand.select(hintLine.within);
}

function noteDeal() {
  if (!("watching" in state)) noteHand(currentGame(), state.redeals, hand.cards);
}

/** Withdraws a move that has not gone out yet, since the player has thought again. */
function onSelect() {
  if (!move.isSent) move.drop();
  showSelection();
}

function showSelection() {
  const advice = hints.adviceFor(state.ply, hand.selection);
  const status = move.status || autopilot.status;
  if (status) hintLine.show(state, "", words[status], status === "sent" ? "" : "waiting");
  else hintLine.show(state, hand.selection, advice, "turn");
  const sentCards = (move.isSent && move.command.cards) || "";
  hand.markSent(sentCards);
  const mayPlay = mayMove() && state.phase === "playing";
  const enabled = {
    play: mayPlay && hand.selection,
    pass: mayPlay && "canPass" in state,
    hint: mayPlay && !("stuck" in state),
    clear: hand.selection !== sentCards || move.status === "unsent",
  };
  for (const [id, on] of Object.entries(enabled)) byId(id).setAttribute("aria-disabled", !on);
  byId("pass").classList.toggle("advised", Boolean(advice && mayPlay));
  byId("autopilot").setAttribute("aria-pressed", "autopilot" in state);
}

/** Writes a warning, unless the line is needed for a command that is pending. */
function warn(text) {
  if (!move.status && !autopilot.status) hintLine.warn(text);
}

function sendOrWarn(command) {
  if (!send(command)) warn(words.offline);
}

function makeMove(command, button) {
  if (mayMove()) move.start({ ...command, ply: Number(state.ply) }, button);
}

const playCards = (what) => makeMove({ do: "play", ...what }, byId("play"));

function switchAutopilot(button) {
  if (!isConnected()) warn(words.offline);
  else autopilot.start({ do: "autopilot", on: !("autopilot" in state) }, button);
}

/** Draws the browser's seed only now, after the server's commitment has arrived. */
function playAgain(button) {
  if (!isConnected()) return showNotice("offline");
  if (nextGame.status) return;
  nextGame.start({ do: "again", seed: drawSeed(byId("commitment").textContent) }, button);
}

function showHint() {
  if (hintLine.within.length) hand.select(hintLine.within);
  else if (hints.has(state.ply)) hand.select(hints.next());
  else sendOrWarn({ do: "hints" });
}

const actions = {
  bid: (button) => makeMove({ do: "bid", bid: Number(button.value) }, button),
  double: (button) => makeMove({ do: "double", factor: Number(button.value) }, button),
  play: () => playCards({ cards: hand.selection, hint: hints.readingOf(state.ply, hand.selection) }),
  pass: (button) => {
    hand.select([]);
    makeMove({ do: "play", cards: "" }, button);
  },
  hint: showHint,
  clear: () => {
    hints.restart();
    hand.select([]);
  },
  autopilot: switchAutopilot,
  hurry: () => sendOrWarn({ do: "hurry", ply: Number(state.ply) }),
  moves: () => send({ do: "moves" }),
  again: playAgain,
  exit: () => leaving.askToLeave(state),
  leave: leaving.leave,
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
  notice: ({ text, ply }) => {
    if (Number(ply) === move.command?.ply) move.drop();
    showSelection();
    warn(text);
  },
  objection: ({ text, ply }) => {
    if (Number(ply) !== move.command?.ply) return;
    move.drop();
    hand.markSent("");
    actions.clear();
    document.dispatchEvent(new CustomEvent("table:objection", { detail: text }));
  },
  hints: (reply) => {
    hints.receive(reply);
    if (hints.has(state.ply)) hand.select(hints.next());
  },
  readings: ({ ply }) => {
    if (Number(ply) !== move.command?.ply) return;
    move.drop();
    showSelection();
    byId("reply").firstElementChild.dispatchEvent(new Event("readings:offered", { bubbles: true }));
  },
  pong: receivePong,
  new_cost: leaving.showNewCost,
  refused: () => nextGame.drop(),
  go: ({ text }) => leaving.finishLeaving(text),
};

/** Returns a value that changes whenever the buttons change their meaning. */
const decisionIn = (now) => ("autopilot" in now ? "resume" : "mine" in now && now.ply);

function showState() {
  const before = state;
  state = readState();
  if (decisionIn(state) !== decisionIn(before)) settle(document.querySelector(".controls"));
  if ("autopilot" in state !== "autopilot" in before) settle(byId("autopilot"));
  if (!state.turn || autopilot.command?.on === "autopilot" in state) autopilot.drop();
  if (state.ply !== before.ply) {
    move.drop();
    hand.markSent("");
    if (state.redeals !== before.redeals) {
      hand.select([]);
      noteDeal();
    }
    if (!state.turn) {
      endedAt = performance.now();
      settle(byId("result"), RESULT_SETTLES);
      leaving.dropTheQuestion();
    }
    if (byId("moves-dialog").open) actions.moves();
    playCue(state);
    announce(state);
  }
  showSelection();
}

/** Forgets what belonged to the last game. The new game's state follows in the same message. */
function showNewGame() {
  nextGame.drop();
  hints = new Hints();
  hintLine.forget();
  state = { ...state, ply: null, redeals: null };
  showAddress();
  if ("hasWilds" in currentGame() && !byId("chooser")) location.reload(); // for what wilds need
  byId("notices").replaceChildren();
  byId("table").classList.remove("ending");
  settle(byId("table"));
}

function showSettings({ firstElementChild: { dataset: saved } }) {
  if (!saved.pace) return; // spectators are drawn for all alike
  for (const { name, type } of settings.querySelectorAll("input")) {
    const value = saved[name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())];
    showSaved(settings, name, type === "checkbox" ? value !== undefined : value);
  }
}

const onPart = {
  game: showNewGame,
  commitment: ({ textContent }) => (byId("seal").textContent = textContent),
  state: showState,
  hand: () => hand.redrawn(),
  leaving_cost: leaving.showNewCost,
  saved_settings: showSettings,
  moves: (part) => part.querySelector("li:last-child")?.scrollIntoView(),
  reply: ({ firstElementChild: { dataset } }) => replies[dataset.kind](dataset),
};

connect({
  onMessage: (fragments) => swapParts(fragments).forEach((part) => onPart[part.id]?.(part)),
  onOpen: () => {
    move.send();
    if (nextGame.command?.do === "open") nextGame.send();
    htmx.trigger(document.body, "table:connected");
    autopilot.drop(); // the new connection has shown whether it arrived
    if (byId("moves-dialog").open) actions.moves();
    forgetOffline();
    hintLine.forget();
    showSelection();
  },
  onLost: () => {
    leaving.showThatLeavingFailed();
    if (nextGame.command?.do === "again") nextGame.drop(); // its commitment went with the socket
    if (isClosedForGood()) {
      move.drop();
      autopilot.drop();
    }
    showSelection();
    warn(words.offline);
  },
});
// The next deal of a room or a contest opens in this page.
document.addEventListener("page:go", (event) => {
  const game = gameAt(event.detail.url);
  if (!game || !isConnected()) return;
  event.preventDefault();
  if (![currentGame().game, nextGame.command?.game].includes(game)) nextGame.start({ do: "open", game });
});
document.addEventListener("readings:chosen", ({ detail }) => playCards(detail));
bindInput(byId("table"), actions);
if (state.phase === "bidding") animateDeal();
noteDeal();
showSelection();
