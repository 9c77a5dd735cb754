// The table's socket. What comes in is a set of fragments, which htmx swaps into the page by id.
import { socketPath } from "./game.js";

const TRY_AGAIN = 4503; // the only one of the server's own codes after which to reconnect
const SILENCE = 9000; // ms without a word, though the server pings every 4 s
const PATIENCE = 1500; // ms for an answer, when there is reason to doubt the connection
const table = document.getElementById("table");
const status = document.getElementById("connection");

let handlers = null;
let socket = null;
let timer = null; // the watchdog, or the wait before the next try
let tries = 0;
let heardAt = 0;
let isFinal = false;
let onceOpen = []; // commands given before the connection first opened
let onPong = null;

export const isClosedForGood = () => isFinal;
export const isConnected = () => "connected" in table.dataset;

/** Sends a command, or returns false if offline. Later, it might no longer be meant. */
export function send(command) {
  if (isConnected()) socket.send(JSON.stringify(command));
  else onceOpen?.push(command);
  return isConnected() || onceOpen !== null;
}

/** Calls back once the connection answers a ping. Returns false if it is known to be down. */
export function whenAlive(callback) {
  onPong = callback;
  return send({ do: "ping" });
}

export function receivePong() {
  onPong?.();
  onPong = null;
}

function after(delay, action) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

function showStatus(code) {
  status.hidden = !code;
  for (const message of status.children) message.hidden = message.dataset.code !== `${code}`;
}

function open() {
  socket = new WebSocket(location.origin.replace(/^http/, "ws") + socketPath());
  socket.onmessage = ({ data }) => receive(data);
  socket.onclose = ({ code }) => lose(code);
  after(SILENCE, lose);
}

function receive(message) {
  heardAt = Date.now(); // unlike the page's own clock, it runs on while a phone sleeps
  after(SILENCE, lose);
  if (message === "ping") return socket.send(JSON.stringify({ do: "pong" }));
  handlers.onMessage(message);
  if (isConnected()) return;
  table.dataset.connected = "";
  tries = 0;
  showStatus(null);
  const isAgain = !onceOpen;
  onceOpen?.forEach(send);
  onceOpen = null;
  handlers.onOpen({ isAgain });
}

function lose(code) {
  socket.onmessage = socket.onclose = onceOpen = onPong = null;
  socket.close();
  delete table.dataset.connected;
  isFinal = code >= 4000 && code !== TRY_AGAIN;
  showStatus(isFinal ? code : "lost");
  handlers.onLost();
  clearTimeout(timer);
  if (!isFinal) after(Math.min(300 * 2 ** tries++, 3000) * (0.5 + Math.random() / 2), open);
}

/** Tests the connection, which may have died silently during sleep or a change of network. */
function doubt() {
  if (isFinal || document.hidden || onceOpen) return;
  tries = 0;
  if (!isConnected() || Date.now() - heardAt > SILENCE / 2) return lose();
  send({ do: "ping" });
  after(PATIENCE, lose);
}

export function connect(givenHandlers) {
  handlers = givenHandlers;
  document.addEventListener("visibilitychange", doubt);
  addEventListener("online", doubt);
  addEventListener("offline", () => isFinal || lose());
  open();
}
