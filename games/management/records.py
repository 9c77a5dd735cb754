"""Reads game records from a file or standard input, however they were saved."""

import json
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import cast

from django.core.management import CommandError

from games.engine.errors import MalformedError
from games.engine.record_files import split_records


def read_records(file: Path | None) -> Iterator[str | MalformedError]:
    """The text of each record in a file or on standard input, or why there is none."""
    with _open(file) as stream:
        encoding = json.detect_encoding(stream.peek(4)[:4])
        # A byte that can't be read is either in a name, which isn't checked, or spoils its record.
        yield from split_records(TextIOWrapper(stream, encoding, errors="replace"))


def _open(file: Path | None) -> AbstractContextManager[BufferedReader]:
    try:
        return file.open("rb") if file else nullcontext(cast(BufferedReader, sys.stdin.buffer))
    except OSError as error:
        raise CommandError(f"can't read {file}: {error.strerror}") from None
