// Lists whatever on the table scrolls, overlaps, is cut off or is too small to tap.
() => {
  const name = (e) => `${e.closest("[id]").id} ${e.className} ${e.innerText.slice(0, 12)}`;
  const extent = (e) => {
    const boxes = [e, ...e.querySelectorAll(".card")].map((part) => part.getBoundingClientRect());
    const edge = (side, pick) => pick(...boxes.map((box) => box[side]));
    return { left: edge("left", Math.min), top: edge("top", Math.min), right: edge("right", Math.max), bottom: edge("bottom", Math.max) };
  };
  const things = [...document.querySelectorAll(
    ".top > *, .seat > *, #centre, .laid > *, .clock, #hint-line, .controls .button, #hand, .aids > *, .result"
  )].filter((e) => e.checkVisibility({ visibilityProperty: true })).map((e) => [e, extent(e)]);
  const faults = [];
  for (const e of document.querySelectorAll("#seat_left .about > *, #seat_right .about > *")) {
    const isCut = e.scrollWidth > e.clientWidth || e.offsetWidth > e.parentElement.offsetWidth;
    // Only a long name of a player's own choosing may be shortened.
    if (isCut && e.innerText.length < 10) faults.push(`cut off: ${name(e)}`);
  }
  const page = document.scrollingElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");
  things.forEach(([e, a], index) => {
    if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) faults.push(`off the screen: ${name(e)}`);
    if (e.matches("button") && Math.min(e.offsetWidth, e.offsetHeight) < 44) faults.push(`small: ${name(e)}`);
    if (e.matches("button, #hint-line, .result") && (e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 1)) faults.push(`cut off: ${name(e)}`);
    for (const [other, b] of things.slice(index + 1)) {
      const shared = Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
      if (shared > 1) faults.push(`${name(e)} overlaps ${name(other)}`);
    }
  });
  return faults;
}
