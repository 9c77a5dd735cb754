"""Read JSON objects strictly, with errors that name the field."""

import json
from enum import StrEnum
from typing import Any, TypeVar

from .cards import SEATS
from .errors import MalformedError

T = TypeVar("T")
Named = TypeVar("Named", bound=StrEnum)

MOST_BYTES = 64 * 1024
_NAMES = {int: "a whole number", str: "a string", list: "a list", dict: "an object", bool: "a flag"}


class Fields:
    def __init__(self, data: object) -> None:
        if not isinstance(data, dict):
            raise MalformedError("expected one JSON object")
        self.data: dict[str, Any] = data

    @classmethod
    def from_json(cls, text: str | bytes) -> "Fields":
        if len(text) > MOST_BYTES:
            raise MalformedError(f"longer than {MOST_BYTES} bytes")
        try:
            data = json.loads(text)
        except RecursionError:
            raise MalformedError("nested too deeply") from None
        except ValueError as error:
            raise MalformedError(f"not JSON: {error}") from None
        return cls(data)

    def __contains__(self, key: str) -> bool:
        return self.data.get(key) is not None

    def one(self, key: str, kind: type[T]) -> T:
        if key not in self:
            raise MalformedError(f'"{key}" is missing')
        return _checked(self.data[key], kind, f'"{key}"')

    def many(self, key: str, kind: type[T]) -> list[T]:
        return [_checked(item, kind, f'each of "{key}"') for item in self.one(key, list)]

    def nested(self, key: str) -> "Fields":
        return Fields(self.one(key, dict))

    def seat(self, key: str) -> int:
        if (seat := self.one(key, int)) not in SEATS:
            raise MalformedError(f'"{key}" must be seat 0, 1 or 2')
        return seat

    def choice(self, key: str, choices: type[Named]) -> Named:
        if (value := self.one(key, str)) not in list(choices):
            raise MalformedError(f'"{key}" must be one of: {", ".join(choices)}')
        return choices(value)


def _checked(value: object, kind: type[T], what: str) -> T:
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)  # JSON has one kind of number, and some writers put 1.0
    if type(value) is not kind:  # not isinstance: true is no number
        raise MalformedError(f"{what} must be {_NAMES[kind]}")
    return value
