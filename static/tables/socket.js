// The table's socket. What comes in is a set of fragments, which htmx swaps into the page by id.
import { Connection } from "../site/socket.js";
import { socketPath } from "./game.js";

const table = document.getElementById("table");
const status = document.getElementById("connection");
let connection = null;
let onceOpen = []; // commands given before the connection first opened
let onPong = null;

export const isClosedForGood = () => connection.isClosedForGood;
export const isConnected = () => connection.isOpen;

/** Sends a command, or returns false if offline. Later, it might no longer be meant. */
export function send(command) {
  if (connection.send(command)) return true;
  onceOpen?.push(command);
  return onceOpen !== null;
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

function showStatus(code) {
  table.toggleAttribute("data-connected", !code);
  status.hidden = !code;
  for (const message of status.children) message.hidden = message.dataset.code !== `${code}`;
}

export function connect({ onMessage, onOpen, onLost }) {
  connection = new Connection(socketPath, {
    onMessage,
    onOpen: () => {
      showStatus(null);
      onceOpen?.forEach(send);
      onceOpen = null;
      onOpen();
    },
    onLost: (code) => {
      onceOpen = onPong = null;
      showStatus(isClosedForGood() ? code : "lost");
      onLost();
    },
  });
}
