"""Reads a whole game as someone has typed it out (docs/formats.md, "Typed records")."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.forms import ValidationError
from django.utils.translation import gettext as _

from games.engine.cardplay import Trick
from games.engine.cards import (
    BOTTOM_SIZE,
    DECK_RANKS,
    SEATS,
    SUITED_RANKS,
    Ranks,
    hand_size,
    without,
)
from games.engine.doubling import DOUBLE, NO_DOUBLE, OPEN_HAND
from games.engine.impossible import Cause, ImpossibleError, check_deck
from games.engine.plays import PASS, Play
from games.engine.position import PlayPosition
from games.engine.rules import Rules
from games.engine.state import State
from games.tables.typed_cards import read_cards

from . import wording
from .storing import played_out
from .typed_plays import hand_left, read_play, split_plays, whole_hand

_NAMES = {
    "next": r"(?:地主的?)?下家|(?:[农農]民|peasant)\s?[1甲一](?!0)|next(?: player)?",
    "last": r"(?:地主的?)?上家|[农農]民乙|(?:[农農]民|peasant)\s?[2二](?=\s*:)|last(?: player)?",
    "landlord": "地主|landlord",
    "bottom": "底牌|bottom(?: cards)?",
    "wild": "[癞癩赖]子|wild(?: rank)?",
    "doubles": "加倍|doubles|doubling",
    "rules": "玩法|rules",
    "plays": "出牌(?:记录|顺序)?|plays|moves",
}
SEAT_KEYS = ("landlord", "next", "last")  # in the order of play
_ANY_NAME, _ANY_SEAT = (
    "|".join(f"(?P<{key}>{_NAMES[key]})" for key in _NAMES if key in keys)
    for keys in (_NAMES, SEAT_KEYS)
)
_HEADING = re.compile(rf"(?:{_ANY_NAME})(?:的?手?牌)?\s*[:,=]?(.*)", re.IGNORECASE)
_PLAYER = re.compile(rf"(?:{_ANY_SEAT})\s*(?:出牌?|打)?了?\s*:?", re.IGNORECASE)
_FACTORS = {
    "不加倍?|no double|1": NO_DOUBLE,
    "明牌|open(?: hand)?|4": OPEN_HAND,
    "加倍|double|2": DOUBLE,
}


@dataclass
class _Sheet:
    """Holds what the lines so far have said."""

    cards: dict[str, Ranks] = field(default_factory=dict)  # the hands, the bottom and the wild
    doubles: tuple[int, ...] = ()
    is_clumped: bool = False
    plays: list[Play] | None = None  # from their heading on
    numbered: int = 0  # lines of plays

    @property
    def wild(self) -> str:
        return self.cards.get("wild", "")

    def own_plays(self, seat: int) -> list[Play]:
        return (self.plays or [])[seat::3]

    def cards_left(self, seat: int) -> int:
        return hand_size(is_landlord=seat == 0) - sum(
            len(one.spent) for one in self.own_plays(seat)
        )


def seat_names() -> list[str]:
    return [_("Landlord"), _("After the landlord"), _("Before the landlord")]


def read_typed_record(text: str) -> tuple[State, bool]:
    """Return the finished game, and whether its bottom was given. Raise ValidationError if not."""
    sheet = _Sheet()
    for number, typed in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        if (line := typed.strip(' \t,;"\ufeff\u200b')) and not line.startswith("#"):
            with _on_line(number):
                (_read_heading if sheet.plays is None else _read_plays)(sheet, line)
    if not sheet.plays:
        raise ValidationError(_("No plays were found. Put them under a line that says “Plays:”."))
    if all(map(sheet.cards_left, SEATS)):
        raise ValidationError(
            _("Nobody has gone out by the last play. For an unfinished game, use “Ask the coach”.")
        )
    hands, bottom = _hands_left(sheet), sheet.cards.get("bottom", "")
    rules = Rules(doubling=bool(sheet.doubles), clumped=sheet.is_clumped, wild=bool(sheet.wild))
    end = PlayPosition(
        0, hands[0], 0, bottom, tuple(sheet.plays), None, rules, sheet.doubles, wild=sheet.wild
    )
    if without(end.known_bottom, hands[0]):
        raise ValidationError(wording.why_impossible(ImpossibleError(Cause.BOTTOM)))
    return played_out(end, hands), bool(bottom)


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        told = _("Line %(number)s: %(problem)s") % {"number": number, "problem": error.messages[0]}
        raise ValidationError(told) from None


def _read_heading(sheet: _Sheet, line: str) -> None:
    if (found := _HEADING.match(line)) is None:
        if sheet.cards:  # before them, it is a title
            message = _(
                "Begin it with Landlord, Next, Last, Bottom, Wild, Doubles, Rules or Plays."
            )
            raise ValidationError(message)
        return
    key, text = next(key for key in _NAMES if found[key]), found.groups()[-1]
    if key == "plays":
        sheet.plays = []
        _read_plays(sheet, text)
    elif key == "doubles":
        sheet.doubles = _read_doubles(text)
    elif key == "rules":
        sheet.is_clumped = bool(re.search("不洗牌|no shuffle|clumped", text, re.I))
    elif key in sheet.cards:
        raise ValidationError(
            _("This was given already. Plays go under a line that says “Plays:”.")
        )
    elif ranks := read_cards(text):
        if key == "wild" and not (len(ranks) == 1 and ranks in SUITED_RANKS):
            raise ValidationError(_("The wild is one rank, from 3 to 2."))
        if key == "bottom" and len(ranks) != BOTTOM_SIZE:
            raise ValidationError(_("Give all three bottom cards, or none if you don't know them."))
        sheet.cards[key] = ranks


def _read_doubles(text: str) -> tuple[int, ...]:
    """Return the factors, which are given in the order of the hands, in the order of choosing."""
    said = re.finditer("|".join(f"({words})" for words in _FACTORS), text, re.I)
    factors = [list(_FACTORS.values())[(one.lastindex or 1) - 1] for one in said]
    if len(factors) != len(SEATS) or OPEN_HAND in factors[1:]:
        raise ValidationError(
            _("Give three choices, the landlord's first, as in “open hand, double, no double”.")
        )
    return (*factors[1:], factors[0])


def _read_plays(sheet: _Sheet, line: str) -> None:
    # Only a count from 1 is numbering, since "3." could be a card.
    if numbering := re.match(rf"第?{sheet.numbered + 1}\s*[.、:),手轮]:?", line):
        sheet.numbered, line = sheet.numbered + 1, line[numbering.end() :]
    players = list(_PLAYER.finditer(line))
    ends = [*(player.start() for player in players), len(line)]
    _add_plays(sheet, line[: ends[0]])
    for player, end in zip(players, ends[1:], strict=True):
        seat = next(seat for seat, key in enumerate(SEAT_KEYS) if player[key])
        _add_plays(sheet, line[player.end() : end], seat)


def _add_plays(sheet: _Sheet, text: str, seat: int | None = None) -> None:
    """Add the plays in some text. Whoever is skipped on the way to a named seat has passed."""
    plays = sheet.plays
    assert plays is not None
    for typed in split_plays(text, sheet.wild, at_spaces=seat is None):
        if not all(map(sheet.cards_left, SEATS)):
            raise ValidationError(_("Someone has gone out already, so the game is over."))
        while seat not in (None, len(plays) % 3):
            if Trick.of(plays).to_beat is None:
                who = seat_names()[len(plays) % 3]
                raise ValidationError(_("The lead here belongs to “%(who)s”.") % {"who": who})
            plays.append(PASS)
        plays.append(read_play(typed, plays, sheet.wild))
        mover, seat = (len(plays) - 1) % 3, None
        _check_hand(sheet, mover)


def _check_hand(sheet: _Sheet, seat: int) -> None:
    """Refuse a seat's last play if it can't have had the cards, so that the line can be named."""
    typed, who = sheet.cards.get(SEAT_KEYS[seat], ""), seat_names()[seat]
    if len(typed) == hand_size(is_landlord=seat == 0):
        hand_left(typed, sheet.own_plays(seat), who)
    elif sheet.cards_left(seat) < 0:
        raise ValidationError(_("%(who)s has played more cards than were dealt.") % {"who": who})


def _hands_left(sheet: _Sheet) -> dict[int, Ranks]:
    """Return what each seat holds at the end. One hand may be left out, as well as the winner's."""
    hands, names = {}, seat_names()
    for seat, key in enumerate(SEAT_KEYS):
        own, size = sheet.own_plays(seat), hand_size(is_landlord=seat == 0)
        typed = sheet.cards.get(key, "")
        if len(typed) == size - BOTTOM_SIZE and seat == 0 and sheet.cards_left(0) != len(typed):
            typed += sheet.cards.get("bottom", "")
        if typed or not sheet.cards_left(seat):
            whole = whole_hand(typed, size, own)
            if whole is None or len(typed) not in (size, sheet.cards_left(seat)):
                raise ValidationError(wording.wrong_size(names[seat], typed, size, own))
            hands[seat] = hand_left(whole, own, names[seat])
    seen = "".join([*hands.values(), *(play.spent for play in sheet.plays or ())])
    try:
        check_deck(seen)
    except ImpossibleError as error:
        raise ValidationError(wording.why_impossible(error)) from None
    if len(hands) < len(SEATS) - 1:
        raise ValidationError(
            _("Give the hand of someone who didn't go out, or what was left of it.")
        )
    return {seat: hands.get(seat, without(DECK_RANKS, seen)) for seat in SEATS}
