"""Finds the games in a file or a pasted text: the site's own records, or one typed out."""

import re
import unicodedata
from io import StringIO
from typing import Any, NamedTuple

from charset_normalizer import from_bytes
from django import forms
from django.utils.translation import gettext as _

from accounts.names import NAME_LENGTH
from games.engine.cards import SEATS
from games.engine.errors import MalformedError
from games.engine.fields import MOST_BYTES, Fields
from games.engine.record_files import split_records
from games.engine.records import replay_record, verify_record
from games.engine.state import State

from .typed_records import read_typed_record, seat_names

ENCODINGS = ["utf_8", "utf_16", "gb18030"]
MOST_BASE = 1_000_000
_JSON = re.compile(r'^\s*\[?\s*\{\s*"', re.MULTILINE)
_FENCE = re.compile(r"^```.*$", re.MULTILINE)  # around text that was copied from a chat


class Record(NamedTuple):
    end: State
    names: list[str]
    has_bottom: bool = True


class RecordForm(forms.Form):
    file = forms.FileField(required=False, allow_empty_file=True)
    text = forms.CharField(required=False, max_length=MOST_BYTES)
    number = forms.IntegerField(required=False, min_value=1)  # of the game, among several
    seat = forms.IntegerField(required=False, min_value=0, max_value=2)

    def games(self) -> list[str]:
        """Return the text of each game. Raise ValidationError if there is none."""
        text = self.cleaned_data["text"]
        if file := self.cleaned_data["file"]:
            if file.size > MOST_BYTES:
                raise forms.ValidationError(too_large())
            decoded = from_bytes(file.read(), cp_isolation=ENCODINGS, threshold=1).best()
            if decoded is None:
                raise forms.ValidationError(_("This isn't a text file. Use .json or .txt."))
            text = str(decoded)
        text = _FENCE.sub("", text)
        if not text.strip():
            raise forms.ValidationError(_("Choose a file that holds a record, or type one."))
        if not _JSON.search(text):
            return [text]
        found = list(split_records(StringIO(text, newline=None)))
        if records := [one for one in found if isinstance(one, str) and _JSON.match(one)]:
            return records
        raise _faulty(found[0])


def too_large() -> str:
    return _("A file can be up to 64 KB. Download the one game, from its replay.")


def read_record(text: str) -> Record:
    """Return the finished game in a text, or raise ValidationError with the cause."""
    if not _JSON.match(text):
        end, has_bottom = read_typed_record(text)
        return Record(end, seat_names(), has_bottom)
    try:
        verify_record(fields := Fields.from_json(text))
        end = replay_record(fields)
        if end.rules.base > MOST_BASE:
            raise MalformedError(f'"base" is above {MOST_BASE}')
    except MalformedError as error:
        raise _faulty(error) from None
    assert end.landlord is not None
    roles = [seat_names()[(seat - end.landlord) % 3] for seat in SEATS]
    return Record(end, _names(fields.data) or roles)


def describe(text: str) -> str:
    """Return when and by whom a game was played, as far as its record says."""
    try:
        data = Fields.from_json(text).data
    except MalformedError:
        return ""
    return " ".join([_plain(str(data.get("time", "")))[:16].replace("T", " "), *_names(data)])


def _names(record: dict[str, Any]) -> list[str]:
    """Return the record's three names, or none if any is missing."""
    try:
        names = [_plain(name)[:NAME_LENGTH] for name in Fields(record).many("names", str)]
    except MalformedError:
        return []
    return names if len(names) == 3 and all(names) else []


def _plain(text: str) -> str:
    """Return a record's text without control characters or halves of surrogate pairs."""
    kept = (one for one in text if unicodedata.category(one) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", "".join(kept)).strip()


def _faulty(error: object) -> forms.ValidationError:
    return forms.ValidationError(_("The record has a fault: %(fault)s") % {"fault": error})
