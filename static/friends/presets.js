// Fills in a table's choices from its preset, and ticks the preset, if any, that they amount to.
const presets = JSON.parse(document.getElementById("presets").textContent);
const { form } = document.querySelector('[name="preset"]');
const choicesOf = (preset) => Object.entries(presets[preset]);

form.addEventListener("change", ({ target }) => {
  if (target.name === "preset") {
    for (const [name, value] of choicesOf(target.value)) form.elements[name].value = value;
  }
  for (const radio of form.elements.preset) {
    const holds = ([name, value]) => form.elements[name].value === `${value}`;
    radio.checked = choicesOf(radio.value).every(holds);
  }
});
