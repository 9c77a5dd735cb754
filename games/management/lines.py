"""Commands that answer JSON with JSON, a line each."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO

from django.core.management.base import OutputWrapper

from games.engine.errors import MalformedError
from games.engine.fields import MOST_BYTES, Fields


def read_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Lines as they arrive, less blank ones. An overlong line is cut, to be refused as such."""
    while line := stream.readline(MOST_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MOST_BYTES)
        if line.strip():
            yield line


def answer_each(
    texts: Iterable[str | bytes | MalformedError],
    answer: Callable[[Fields], dict[str, Any]],
    out: OutputWrapper,
) -> int:
    """Returns how many were refused."""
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
