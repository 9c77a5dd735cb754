// The table's socket, through htmx: what comes in is swapped into the page by id.
const TRY_AGAIN = 4503;
const status = document.getElementById("connection");

let socket = null;
let isFinal = false;
const unsent = [];

export const isClosedForGood = () => isFinal;

export function send(command) {
  if (socket) socket.send(JSON.stringify(command));
  // A move names its ply, so sending it late is safe. Questions would only be out of date.
  else if (command.do !== "check") unsent[0] = command;
}

function showStatus(code) {
  status.hidden = !code;
  for (const message of status.children) message.hidden = message.dataset.code !== `${code}`;
}

const delay = (tries) => Math.min(300 * 2 ** tries, 3000) * (0.5 + Math.random() / 2);

export function connect(table, { onPart, onOpen }) {
  // A new connection sends every part again. Swapping an unchanged one would restart its animation.
  const drawn = new Map([...table.querySelectorAll("[data-part]")].map((part) => [part.id, part.innerHTML]));
  const swapped = [];

  table.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    const { id } = detail.target;
    const html = detail.fragment.innerHTML;
    detail.shouldSwap = drawn.get(id) !== html;
    if (drawn.has(id)) drawn.set(id, html);
    if (detail.shouldSwap) swapped.push(detail.target);
  });
  table.addEventListener("htmx:wsAfterMessage", () => {
    for (const part of swapped.splice(0)) onPart(part);
  });
  table.addEventListener("htmx:wsOpen", ({ detail }) => {
    socket = detail.socketWrapper;
    table.dataset.connected = "";
    showStatus(null);
    onOpen();
    unsent.splice(0).forEach(send);
  });
  table.addEventListener("htmx:wsClose", ({ detail: { event, socketWrapper } }) => {
    socket = null;
    delete table.dataset.connected;
    isFinal = event.code >= 4000 && event.code !== TRY_AGAIN;
    showStatus(isFinal ? event.code : "lost");
    // htmx retries only after these codes.
    if (!isFinal && ![1006, 1011, 1012, 1013].includes(event.code)) setTimeout(socketWrapper.reconnect, delay(2));
  });
  table.addEventListener("htmx:wsConnecting", () => (htmx.config.wsReconnectDelay = delay));
}
