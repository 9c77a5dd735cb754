"""Reads game records however they were saved: one or many, a line each, indented or in an array."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import TextIO, cast

from django.core.management import CommandError

from games.engine.errors import MalformedError

MOST_ARRAY_LENGTH = 32 * 1024 * 1024  # an array is read whole; records on their own need not be
NEXT_RECORD = re.compile(r"^(?=\{)|(?<=^\})(?=\{)", re.MULTILINE)


def read_records(file: Path | None) -> Iterator[str | MalformedError]:
    """The text of each record in a file or on standard input, or why there is none."""
    is_empty = True
    with _open(file) as stream:
        encoding = json.detect_encoding(stream.peek(4)[:4])
        # A byte that can't be read is either in a name, which isn't checked, or spoils its record.
        for value in _values(TextIOWrapper(stream, encoding, errors="replace")):
            is_empty = False
            yield from _items(value) if value.startswith("[") else [value]
    if is_empty:
        yield MalformedError("no record: the input is empty")


def _open(file: Path | None) -> AbstractContextManager[BufferedReader]:
    try:
        return file.open("rb") if file else nullcontext(cast(BufferedReader, sys.stdin.buffer))
    except OSError as error:
        raise CommandError(f"can't read {file}: {error.strerror}") from None


def _values(text: TextIO) -> Iterator[str]:
    """The first record shows the layout. If it is on one line, so is each, and none waits."""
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
    """Less blank ones. An overlong line is cut, to be refused as such."""
    while line := text.readline(MOST_ARRAY_LENGTH + 1):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(MOST_ARRAY_LENGTH)
        if line := line.removeprefix("\ufeff").strip():
            yield line


def _stands_alone(line: str) -> bool:
    """False only if more lines could make it whole."""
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
