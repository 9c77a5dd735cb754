"""Split a text into game records, whether a line each, indented or in an array."""

import json
import re
from collections.abc import Iterator
from typing import TextIO

from .errors import MalformedError

MOST_ARRAY_LENGTH = 32 * 1024 * 1024  # an array is read whole; records on their own need not be
NEXT_RECORD = re.compile(r"^(?=\{)|(?<=^\})(?=\{)", re.MULTILINE)


def split_records(text: TextIO) -> Iterator[str | MalformedError]:
    """Yield the text of each record, or why there is none."""
    is_empty = True
    for value in _values(text):
        is_empty = False
        yield from _items(value) if value.startswith("[") else [value]
    if is_empty:
        yield MalformedError("no record: the input is empty")


def _values(text: TextIO) -> Iterator[str]:
    """Yield the text of each JSON value. If the first fills one line, each is read as a line."""
    lines = _lines(text)
    for first in lines:
        if first.startswith(("{", "[")):
            break
        yield first
    else:
        return
    if _stands_alone(first):
        yield first
        yield from lines
        return
    whole = f"{first}\n{text.read(MOST_ARRAY_LENGTH)}".replace("\ufeff", "")
    if first.startswith("[") or len(whole) > MOST_ARRAY_LENGTH:
        yield whole
    else:
        yield from filter(str.strip, NEXT_RECORD.split(whole))


def _lines(text: TextIO) -> Iterator[str]:
    """Yield each line that isn't blank. An overlong one is cut, but stays too long to accept."""
    while line := text.readline(MOST_ARRAY_LENGTH + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(MOST_ARRAY_LENGTH)
        if line := line.removeprefix("\ufeff").strip():
            yield line


def _stands_alone(line: str) -> bool:
    """Return whether a line is a value by itself, or is so broken that no more could mend it."""
    try:
        json.loads(line)
    except json.JSONDecodeError as error:
        return error.pos < len(line)
    except (ValueError, RecursionError):
        pass
    return True


def _items(array: str) -> Iterator[str | MalformedError]:
    if len(array) > MOST_ARRAY_LENGTH:
        yield MalformedError(f"an array longer than {MOST_ARRAY_LENGTH} bytes; use JSON Lines")
        return
    try:
        items = json.loads(array)
        if any(isinstance(item, dict) for item in items):
            yield from (json.dumps(item, ensure_ascii=False) for item in items)
        else:
            yield MalformedError("no record in the array")
    except RecursionError:
        yield MalformedError("nested too deeply")
    except ValueError as error:
        yield MalformedError(f"not JSON: {error}")
