"""Reads plays as people type them, and fits a typed hand to the plays made from it."""

import re
from collections.abc import Iterator, Sequence

from django.forms import ValidationError
from django.utils.translation import gettext as _

from games.engine.cardplay import Trick
from games.engine.cards import Ranks, ranks_of, without
from games.engine.errors import IllegalMoveError
from games.engine.judging import judge, playable_readings, readings
from games.engine.plays import Play
from games.tables.display.names import listed, short_name, spaced
from games.tables.display.wording import refusal
from games.tables.typed_cards import as_typed, read_cards

_PASS = re.compile(r"(过牌?|過牌?|不出|不要|要不起|\bpass\b|\bp\b)", re.IGNORECASE)
_BETWEEN_PLAYS = re.compile(r"[\n;；/|→>]")
_COMMAS = "[,，、]"


class SeveralReadingsError(ValidationError):
    """Wilds let the cards be any of these `plays`."""

    def __init__(self, plays: list[Play]) -> None:
        example = f"{as_typed(plays[0].spent)} = {as_typed(plays[0].ranks)}"
        message = _("These cards could be %(plays)s. Say which, as in “%(example)s”.")
        names = listed([short_name(play) for play in plays[:3]])
        super().__init__(spaced(message % {"plays": names, "example": example}))
        self.plays = plays


def split_plays(text: str, wild: str, *, at_spaces: bool = False) -> Iterator[str]:
    """Yield the text of each play. Commas, and spaces if allowed, part only what isn't one play."""
    separators = [_COMMAS, r"\s"] if at_spaces else [_COMMAS]
    for piece in _BETWEEN_PLAYS.split(text):
        for part in _PASS.split(piece):
            yield from _split(part, wild, separators)


def _split(text: str, wild: str, separators: list[str]) -> Iterator[str]:
    if not (text := text.strip(' \t\r,，、.。"')):
        return
    if not separators or _is_one_play(text, wild):
        yield text
        return
    for part in re.split(separators[0], text):
        yield from _split(part, wild, separators[1:])


def _is_one_play(text: str, wild: str) -> bool:
    try:
        ranks, reading = _cards_and_reading(text)
    except ValidationError:
        return not re.search(_COMMAS, text)  # its error then quotes it whole
    return not ranks or bool(readings(reading or ranks, "" if reading else wild))


def _cards_and_reading(text: str) -> tuple[Ranks, Ranks]:
    if _PASS.fullmatch(text):
        return "", ""
    cards, reading, *_more = *re.split("[=＝当當]", text, maxsplit=1), ""
    if not (ranks := read_cards(cards)):
        raise ValidationError(_("“%(text)s” is not a card.") % {"text": text[:12]})
    return ranks, read_cards(reading)


def read_play(text: str, earlier: Sequence[Play], wild: str) -> Play:
    """Return the play that the text names, or raise ValidationError if it can't follow these."""
    ranks, reading = _cards_and_reading(text)
    to_beat = Trick.of(earlier).to_beat
    try:
        if reading or not ranks:
            return judge(ranks, to_beat, wild, reading)
        plays = playable_readings(ranks, to_beat, wild)
    except IllegalMoveError as error:
        told = _("“%(text)s”: %(problem)s") % {"text": text[:40], "problem": refusal(error)}
        raise ValidationError(told) from None
    if plays[1:]:
        raise SeveralReadingsError(plays)
    return plays[0]


def whole_hand(typed: Ranks, size: int, own: Sequence[Play]) -> Ranks | None:
    """Return a seat's hand before its first play, or None if the numbers don't fit.

    People type the hand as dealt, or as it stood at some turn. Its size tells which.
    """
    for play in own:
        if len(typed) < size:
            typed += play.spent
    return ranks_of(typed) if len(typed) == size else None


def hand_left(whole: Ranks, own: Sequence[Play], who: str) -> Ranks:
    """Return a hand after its own plays, or raise ValidationError if it can't make one of them."""
    for play in own:
        if without(play.spent, whole):
            message = _("%(who)s can't have played the %(play)s: those cards aren't in the hand.")
            raise ValidationError(spaced(message % {"who": who, "play": short_name(play)}))
        whole = without(whole, play.spent)
    return whole
