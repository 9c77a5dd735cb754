// Puts the server's fragments into the page.
const table = document.getElementById("table");
// A new connection sends every part again. Swapping an unchanged one would restart its animation.
const drawn = new Map([...table.querySelectorAll("[data-part]")].map((p) => [p.id, p.innerHTML]));
let swapped = [];

table.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { id } = detail.target;
  const html = detail.fragment.innerHTML;
  detail.shouldSwap = drawn.get(id) !== html;
  if (drawn.has(id)) drawn.set(id, html);
  if (detail.shouldSwap) swapped.push(detail.target);
});

/** Returns the parts that really changed. */
export function swapParts(fragments) {
  swapped = [];
  htmx.swap("#reply", fragments, { swapStyle: "none", swapDelay: 0, settleDelay: 0 });
  return swapped;
}
