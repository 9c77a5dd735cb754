"""Checks how a page looks as it stands, at each size and with large type off and on.

The page is resized and its type switched in place, which is far cheaper than reaching it again.
"""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from .browsers import SIZES

SCRIPTS = Path(__file__).parents[1] / "browser"
TABLE_FAULTS = (SCRIPTS / "layout_faults.js").read_text()
SMALL_TEXT = (SCRIPTS / "small_text.js").read_text()
LEAST_TEXT = {False: 12, True: 17}  # px, without large type and with it
AXE = Axe().axe_script
# Preloading would have axe itself inject styles, against the policy.
AXE_FAULTS = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""
TOO_WIDE = """() => [document.scrollingElement, ...document.querySelectorAll("dialog[open]")]
  .filter((box) => box.scrollWidth > box.clientWidth)
  .map((box) => `${box.id || "the page"} scrolls sideways`)"""
SET_TYPE = """async (isLarge) => {
  document.documentElement.classList.toggle("large-type", isLarge);
  await new Promise((done) => {
    requestAnimationFrame(() => requestAnimationFrame(done));
    setTimeout(done, 2000); // `evaluate` has no time limit, and a page may draw no frame
  });
  // Whatever is still sliding into place is judged where it comes to rest.
  for (const motion of document.getAnimations()) {
    if (motion.effect.getComputedTiming().endTime < 1500) motion.finish();
  }
}"""


def each_look(page, sizes=SIZES):
    """Yields (size, whether the type is large) while the page looks so, and then restores it."""
    size_before, was_large = page.viewport_size, page.locator("html.large-type").count() > 0
    for size in sizes:
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        for is_large in LEAST_TEXT:
            page.evaluate(SET_TYPE, is_large)
            yield size, is_large
    page.set_viewport_size(size_before)
    page.evaluate(SET_TYPE, was_large)


def axe_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    return page.evaluate(AXE_FAULTS)


def faults_of(page, script, *, sizes=SIZES, axe=False):
    """What a script finds wrong in each look, with any small text. axe runs at the first size."""
    found = []
    for size, is_large in each_look(page, sizes):
        faults = page.evaluate(script) + page.evaluate(SMALL_TEXT, LEAST_TEXT[is_large])
        if axe and size == next(iter(sizes)):
            faults += axe_faults(page)
        found += [f"{size}{', large type' * is_large}: {fault}" for fault in faults]
    return found


def page_faults(page, *, sizes=("small",), axe=True):
    return faults_of(page, TOO_WIDE, sizes=sizes, axe=axe)


def table_faults(page, *, sizes=SIZES, axe=False):
    return faults_of(page, TABLE_FAULTS, sizes=sizes, axe=axe)


def require_none(faults):
    """Fails with all the faults that were found, which are listed by where."""
    listed = [f"{where}, {fault}" for where, found in faults.items() for fault in found]
    assert not listed, "\n".join(listed)


def check_page(page, **options):
    """A page or its open dialog fits a small phone, has no small text, and passes axe."""
    require_none({page.url: page_faults(page, **options)})


def check_table(page, **options):
    """Nothing on a table scrolls, overlaps, is cut off or is too small, at any size."""
    require_none({"the table": table_faults(page, **options)})
