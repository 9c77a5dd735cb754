// What every page does: dialogs, notices, copying, local times, and the browser's seed.
import { addSeed } from "./seeds.js";

const notices = document.getElementById("notices");

function showOffline() {
  notices.replaceChildren(document.getElementById("offline").content.cloneNode(true));
}

function copy(button) {
  // The clipboard API needs HTTPS, which a home network lacks.
  getSelection().selectAllChildren(document.getElementById(button.dataset.copies));
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

function isOutside(dialog, { clientX: x, clientY: y }) {
  const box = dialog.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("button");
  if (button?.dataset.opens) document.getElementById(button.dataset.opens).showModal();
  if (button?.dataset.copies) copy(button);
  if (button?.matches("[data-closes]")) button.closest("dialog").close();
  if (button?.matches("[data-dismisses]")) button.closest(".notice").remove();
  if (target.matches("dialog") && isOutside(target, event)) target.close();
});

// In the capture phase, so that the seed is in place before htmx reads the form.
document.addEventListener("submit", ({ target }) => addSeed(target), true);

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.isError) return;
  // Only a refusal that the server has aimed at the notices is fit to show.
  if (detail.target === notices) Object.assign(detail, { shouldSwap: true, isError: false });
  else showOffline();
});
document.addEventListener("htmx:sendError", ({ target }) => {
  if (!target.matches("[data-polls]")) showOffline();
});

for (const time of document.querySelectorAll("time[datetime]")) {
  const style = { dateStyle: "short", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}
