// Opening a record: a file is sent as soon as it is chosen, and typing takes its place.
const form = document.getElementById("record");
const which = document.getElementById("which");
const { file, text } = form.elements;

file.addEventListener("change", () => {
  which.replaceChildren();
  // The server would cut a large upload off, with no word on why.
  if (file.files[0]?.size > Number(file.dataset.mostBytes)) {
    which.append(document.getElementById("too-large").content.cloneNode(true));
    file.value = "";
  } else if (file.value) {
    htmx.trigger(form, "chosen");
  }
});

text.addEventListener("input", () => {
  file.value = "";
  which.replaceChildren();
});

which.addEventListener("htmx:afterSwap", () => which.scrollIntoView({ block: "nearest" }));
