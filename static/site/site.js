// What every page does.
import { settle } from "./taps.js";
import "./autosave.js";
import "./countdown.js";
import "./dialogs.js";
import "./links.js";
import "./notices.js";
import { addSeed } from "./seeds.js";

function copy(button) {
  // The clipboard API needs HTTPS, which a home network lacks.
  getSelection().selectAllChildren(document.getElementById(button.dataset.copies));
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.copies) copy(button);
  if (button?.dataset.seal) document.getElementById("seal").textContent = button.dataset.seal;
});

// Large type shows at once, and goes back with its switch if it couldn't be saved.
for (const name of ["change", "htmx:afterRequest"]) {
  document.addEventListener(name, ({ target }) => {
    const input = target.closest("form")?.elements.large_type;
    if (input) document.documentElement.classList.toggle("large-type", input.checked);
  });
}

// In the capture phase, so that the seed is in place before htmx reads the form.
document.addEventListener("submit", ({ target }) => addSeed(target), true);

// A page that Back restores from memory shows an old score, and a shuffle that may be spent.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  settle(document.body, 5000);
  location.reload();
});

for (const time of document.querySelectorAll("time[datetime]")) {
  const style = { dateStyle: "short", timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, style);
}
