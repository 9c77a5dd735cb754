// The table's socket, through htmx: what comes in is swapped into the page by id.
const TRY_AGAIN = 4503;
const HTMX_RETRIES = [1006, 1011, 1012, 1013];
const PATIENCE = 8000; // ms without an answer, after which a silent connection counts as lost
const status = document.getElementById("connection");

let link = null; // htmx's wrapper, while the socket is open
let isFinal = false;
let watchdog = null;
const unsent = [];

export const isClosedForGood = () => isFinal;

export function send(command) {
  if (link) {
    link.send(JSON.stringify(command));
    watchdog ??= setTimeout(giveUp, PATIENCE);
  } else if (command.do !== "check") {
    unsent[0] = command; // a move names its ply, so sending it late is safe
  }
}

function giveUp() {
  if (!link) return;
  showStatus("lost");
  link.reconnect();
}

function heard() {
  clearTimeout(watchdog);
  watchdog = null;
}

function showStatus(code) {
  status.hidden = !code;
  for (const message of status.children) message.hidden = message.dataset.code !== `${code}`;
}

const delay = (tries) => Math.min(300 * 2 ** tries, 3000) * (0.5 + Math.random() / 2);

/** Calls `onPart` for each part that a message really changed. */
function watchParts(table, onPart) {
  // A new connection sends every part again. Swapping an unchanged one would restart its animation.
  const parts = [...table.querySelectorAll("[data-part]")];
  const drawn = new Map(parts.map((part) => [part.id, part.innerHTML]));
  const swapped = [];

  table.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    const { id } = detail.target;
    const html = detail.fragment.innerHTML;
    detail.shouldSwap = drawn.get(id) !== html;
    if (drawn.has(id)) drawn.set(id, html);
    if (detail.shouldSwap) swapped.push(detail.target);
  });
  table.addEventListener("htmx:wsAfterMessage", () => {
    heard();
    swapped.splice(0).forEach(onPart);
  });
}

export function connect(table, { onPart, onOpen }) {
  let newest = null;

  function drop() {
    link = null;
    delete table.dataset.connected;
    heard();
  }

  table.addEventListener("htmx:wsConnecting", () => {
    drop();
    htmx.config.wsReconnectDelay = delay;
    htmx.createWebSocket = (address) => (newest = new WebSocket(address));
  });
  table.addEventListener("htmx:wsOpen", ({ detail }) => {
    link = detail.socketWrapper;
    table.dataset.connected = "";
    showStatus(null);
    onOpen();
    unsent.splice(0).forEach(send);
  });
  table.addEventListener("htmx:wsClose", ({ detail: { event, socketWrapper } }) => {
    if (newest && event.target !== newest) return; // one that was given up on
    drop();
    isFinal = event.code >= 4000 && event.code !== TRY_AGAIN;
    showStatus(isFinal ? event.code : "lost");
    if (!isFinal && !HTMX_RETRIES.includes(event.code)) {
      setTimeout(socketWrapper.reconnect, delay(2));
    }
  });
  addEventListener("offline", giveUp);
  watchParts(table, onPart);
}
