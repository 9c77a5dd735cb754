// Entering cards by tapping. The keys only type into the chosen field; the server reads the text.
const LAST_CARD = /((small|big) joker|[大小]王|10|\S)\s*$/;

/** Sets up a form's card fields and keypad. `onEnter` gets the field in which Enter is pressed. */
export function keypad(form, onEnter) {
  const rows = [...form.querySelectorAll(".hand-field")];
  let chosen;

  function choose(row) {
    chosen = row.querySelector("textarea");
    for (const one of rows) one.querySelector("button").setAttribute("aria-pressed", one === row);
  }

  /** Makes each field as tall as its text, so that a long hand can be read whole. */
  function fitFields() {
    for (const field of form.querySelectorAll(".hand-field textarea")) {
      field.style.height = "auto";
      field.style.height = `${field.scrollHeight + 2 * field.clientTop}px`;
    }
  }

  /** Shows or hides a field. The keys never type into a hidden one. */
  function show(row, isShown) {
    row.hidden = !isShown;
    if (row.hidden && row.contains(chosen)) choose(rows[0]);
    fitFields();
  }

  function type(text) {
    chosen.value = text.trim();
    chosen.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const row of rows) {
    for (const event of ["click", "focusin"]) row.addEventListener(event, () => choose(row));
  }
  form.querySelector(".keypad").addEventListener("click", ({ target }) => {
    if (target.value) type(`${chosen.value} ${target.value}`);
    else if ("erases" in target.dataset) type(chosen.value.replace(LAST_CARD, ""));
  });
  form.addEventListener("keydown", (event) => {
    // In a Chinese input method, Enter only ends the word.
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("textarea")) return;
    event.preventDefault();
    onEnter(event.target);
  });
  form.addEventListener("input", fitFields);
  addEventListener("resize", fitFields);
  choose(rows[0]);
  fitFields();
  return { choose, show };
}
