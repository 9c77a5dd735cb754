"""The sources of templates, styles and scripts stay readable, and old phones can run them."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LONGEST_LINE = 120  # 100 is the aim, but a template's tag can't be broken

# What Chromium 87, Safari 15.4 or Firefox 115 lacks, each with a sample that it must catch.
TOO_NEW_CSS = {
    r"\d([dsl]v(h|w|min|max)|cq[whib]|r?lh)\b": "height: 100dvh",
    r":(has|is|where|modal|user-invalid|dir)\b": ".table:has(.result)",
    r":not\([^()]*[ ,>+~][^()]*\)": ":not(.a, .b)",
    r":nth-[\w-]+\([^)]* of ": ":nth-child(2 of .card)",
    r"@media[^{]*[<>]": "@media (width < 420px)",
    r"@(container|layer|property|scope|starting-style)\b": "@layer base;",
    r"&": "&:hover",
    r"(?<![\w(-])(translate|rotate|scale|aspect-ratio|accent-color|text-wrap):": "scale: 2",
    r"(?<![\w-])(backdrop-filter|mask[\w-]*|scrollbar-\w+|overscroll-[\w-]+):": "mask: none",
    r"overflow[\w-]*: clip|\bsubgrid\b": "overflow: clip",
    r"\b(color-mix|light-dark|oklch|oklab|lch|lab|hwb|round|mod)\(": "color-mix(in srgb",
    r"content: [^;]*\" / \"": 'content: "•" / ""',
    # Flexbox knows only flex-start and flex-end before Chromium 93.
    r"(justify|place)-content:[^;]* (start|end)\b": "justify-content: end",
    r"display: flex;[^}]*align-\w+: (start|end)\b": "display: flex; align-items: end",
}
TOO_NEW_JS = {
    r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|with)\(": "cards.at(-1)",
    r"\b(hasOwn|groupBy|fromAsync|withResolvers|structuredClone|randomUUID)\(": "Object.hasOwn(",
    r"\.(union|intersection|difference|isSubsetOf)\(": "cards.union(others)",
    r"\.(checkVisibility|requestSubmit|showPopover|startViewTransition)\(": "form.requestSubmit()",
    r"\b(userActivation|requestIdleCallback|inert|AbortSignal\.\w+)\b": "navigator.userActivation",
    r":(has|is|where)\(": 'querySelector(":is(a, b)")',
    r"\(\?<[=!]": "/(?<=a)b/",
    r"\bstatic \{|#\w+ in ": "static {",
    r"(?m)^((const|let) .* = )?await ": "await ready;",
}


def sources(*patterns):
    found = {path: path.read_text() for pattern in patterns for path in ROOT.glob(pattern)}
    assert found
    return found.items()


def test_no_line_is_too_long_to_read():
    too_long = [
        f"{path}:{number}"
        for path, text in sources("templates/**/*.*", "static/**/*.css", "static/**/*.js")
        for number, line in enumerate(text.splitlines(), 1)
        if len(line) > LONGEST_LINE
    ]
    assert too_long == []


@pytest.mark.parametrize(("kind", "too_new"), [("css", TOO_NEW_CSS), ("js", TOO_NEW_JS)])
def test_nothing_is_newer_than_the_oldest_browsers(kind, too_new):
    assert [sample for feature, sample in too_new.items() if not re.search(feature, sample)] == []
    found = [
        f"{path}: {use[0]}"
        for path, text in sources(f"static/**/*.{kind}")
        for feature in too_new
        for use in re.finditer(feature, re.sub(r"(?s)/\*.*?\*/", "", text))
    ]
    assert found == []


def test_the_policy_names_the_sites_own_sockets_as_safari_15_needs(client, db):
    policy = client.get("/help/", headers={"Host": "ddz.test:8000"})["Content-Security-Policy"]
    assert "connect-src 'self' ws://ddz.test:8000 wss://ddz.test:8000" in policy.split("; ")
    assert client.get("/help/", headers={"Host": "ddz.test; script-src *"}).status_code == 400
