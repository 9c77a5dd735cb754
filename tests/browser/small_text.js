// Lists the text on show that is smaller than so many pixels, counting what style sheets write.
(least) => {
  const writes = (element) => [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const faults = new Set();
  for (const element of document.body.querySelectorAll("*")) {
    if (!element.getClientRects().length || element.closest(".for-readers")) continue;
    for (const part of [null, "::before", "::after"]) {
      const { content, display, fontSize, visibility } = getComputedStyle(element, part);
      const isText = part ? /^".+"$/.test(content) : writes(element) || element.matches("input, textarea");
      const isShown = display !== "none" && visibility === "visible";
      if (isText && isShown && parseFloat(fontSize) < least && !element.matches("[type=checkbox], [type=radio]")) {
        faults.add(`${fontSize} text: ${element.parentElement.className} ${element.localName}${part ?? ""}`);
      }
    }
  }
  return [...faults];
}
