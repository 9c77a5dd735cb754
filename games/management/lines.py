"""Reads the JSON that a command is given, and writes its answers a line each."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, cast

from django.core.management.base import BaseCommand, CommandError, OutputWrapper

from games.engine.errors import MalformedError
from games.engine.fields import MOST_BYTES, Fields
from games.engine.record_files import split_records

Answerer = Callable[[Fields], dict[str, Any]]


class FileCommand(BaseCommand):
    """Answers each JSON object in a file or on standard input, however it was saved."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="JSON or JSON Lines")

    def answer_file(self, file: Path | None, answer: Answerer) -> None:
        """Write an answer to each object, and exit with status 1 if any was refused."""
        with _open(file) as stream:
            encoding = json.detect_encoding(stream.peek(4)[:4])
            # An unreadable byte is either in a name, which isn't checked, or spoils its record.
            texts = split_records(TextIOWrapper(stream, encoding, errors="replace"))
            if answer_each(texts, answer, self.stdout):
                sys.exit(1)


def read_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yield each line that isn't blank. An overlong one is cut, but stays too long to accept."""
    while line := stream.readline(MOST_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MOST_BYTES)
        if line.strip():
            yield line


def answer_each(
    texts: Iterable[str | bytes | MalformedError], answer: Answerer, out: OutputWrapper
) -> int:
    """Write an answer or an error for each text, and return how many were refused."""
    refused = 0
    for text in texts:
        try:
            if isinstance(text, MalformedError):  # the reader could not even find the text
                raise text
            reply = answer(Fields.from_json(text))
        except MalformedError as error:
            reply, refused = {"error": str(error)}, refused + 1
        out.write(json.dumps(reply))
        out.flush()
    return refused


def _open(file: Path | None) -> AbstractContextManager[BufferedReader]:
    try:
        return file.open("rb") if file else nullcontext(cast(BufferedReader, sys.stdin.buffer))
    except OSError as error:
        raise CommandError(f"can't read {file}: {error.strerror}") from None
