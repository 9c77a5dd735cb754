// Keeps each element with `data-panel` up to date, over the socket that the attribute names.
// One that names none shares that of the page's first. ddzsite/common/panels.py is the other end.
import { forgetOffline } from "./notices.js";
import { Connection } from "./socket.js";

const connections = new Map(); // by address
const drawn = new WeakMap(); // each panel's HTML, as the server last sent it
const sink = Object.assign(document.createElement("div"), { hidden: true }); // htmx needs a target
let onShow = [];

const addressOf = ({ dataset }) =>
  dataset.panel || document.querySelector('[data-panel^="/"]').dataset.panel;

/** Tells a socket which of its panels are on show. The server answers with all of them. */
function ask(address) {
  const own = onShow.filter((panel) => addressOf(panel) === address);
  const panels = Object.fromEntries(own.map(({ id, dataset }) => [id, dataset.subject ?? ""]));
  if (connections.has(address)) return connections.get(address).send({ do: "show", panels });
  const onOpen = () => {
    forgetOffline();
    ask(address);
  };
  connections.set(address, new Connection(() => address, { onMessage, onOpen }));
}

function askAll() {
  const addresses = [...connections.keys(), ...onShow.map(addressOf)];
  new Set(addresses).forEach(ask);
}

function findPanels() {
  const all = [...document.querySelectorAll("[data-panel]")];
  const found = all.filter((panel) => !panel.closest("dialog:not([open])"));
  if (found.length === onShow.length && found.every((panel) => onShow.includes(panel))) return;
  for (const panel of found) if (!drawn.has(panel)) drawn.set(panel, panel.innerHTML.trim());
  onShow = found;
  askAll();
}

/** Swaps a panel only if it has changed, since a swap loses the focus and a tap in progress. */
function fill(id, html) {
  const panel = document.getElementById(id);
  const { innerHTML } = Object.assign(document.createElement("template"), { innerHTML: html });
  if (!panel || drawn.get(panel) === innerHTML.trim()) return;
  drawn.set(panel, innerHTML.trim());
  const fragment = `<div id="${id}" hx-swap-oob="innerHTML">${html}</div>`;
  htmx.swap(sink, fragment, { swapStyle: "none", swapDelay: 0, settleDelay: 0 });
}

function goTo(url) {
  // This may be the effect of a tap that has yet to be answered. The answer says where to go.
  if (document.querySelector("button[data-busy]")) return setTimeout(goTo, 100, url);
  const event = new CustomEvent("page:go", { cancelable: true, detail: { url } });
  if (document.dispatchEvent(event)) location.assign(url);
}

function onMessage(message) {
  const { go, panels = {} } = JSON.parse(message);
  if (go) goTo(go);
  for (const [id, html] of Object.entries(panels)) fill(id, html);
}

document.body.append(sink);
const changes = { childList: true, subtree: true, attributeFilter: ["open"] };
new MutationObserver(findPanels).observe(document.body, changes);
document.addEventListener("panels:stale", askAll);
findPanels();
