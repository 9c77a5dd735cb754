"""Reads a position from the board's form, which is also its link. The asker is seat 0."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.engine.bidding import Auction, Mode
from games.engine.cards import BOTTOM_SIZE, HAND_SIZE, SEATS, SUITED_RANKS, Ranks, hand_size
from games.engine.doubling import NO_DOUBLE, OPEN_HAND, Doubling
from games.engine.errors import IllegalMoveError
from games.engine.impossible import ImpossibleError, check_deck, check_possible
from games.engine.plays import Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition, Position
from games.engine.rules import ALL_HOUSE_RULES, Rules
from games.engine.typed_hands import MOST_CHARACTERS
from games.models import BiddingMode
from games.tables.display.names import listed
from games.tables.display.wording import FACTORS, bids_made, rank_name
from games.tables.typed_cards import as_typed, read_cards

from . import wording
from .typed_plays import (
    SeveralReadingsError,
    hand_left,
    read_play,
    split_plays,
    whole_hand,
)

BIDDING, LANDLORDS = "bid", ("mine", "next", "last")  # the choices of `sides`
ASK = "ask"  # in place of the asker's factor
PASS, BETWEEN = "P", "-"  # in `plays`
MOST_PLAYS_LENGTH = 600  # the longest game takes about 330
MOST_READINGS_TRIED = 4
CARD_FIELDS = ("hand", "bottom", "open")


class IncompleteError(forms.ValidationError):
    """The position may yet be completed, so this must not stop a play from being entered."""


@cache
def auctions() -> dict[str, Auction]:
    """Return each auction in which the asker is to bid, by a name for the link."""
    found = [Auction(mode, first) for mode in Mode for first in SEATS]
    for auction in found:  # it grows as it is read
        found += map(auction.after, auction.open_bids)
    return {f"{one.mode}{''.join(map(str, one.bids))}": one for one in found if one.turn == 0}


def _auction_choices() -> list[tuple[str, str]]:
    choices, names = [], wording.seat_names()
    for key, auction in sorted(auctions().items(), key=lambda item: item[1].mode):
        said = [f"{names[seat]} {bid}" for seat, bid in bids_made(auction)]
        told = listed(said) or _("I bid first")
        choices.append((key, f"{BiddingMode(auction.mode).label} · {told}"))
    return choices


def _cards_field(label: Any) -> forms.CharField:
    return forms.CharField(label=label, max_length=MOST_CHARACTERS, required=False)


def _factor_field(label: Any, *more: tuple[str, Any]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[*FACTORS.items(), *more], required=False)


class PositionForm(forms.Form):
    sides = forms.ChoiceField(
        label=gettext_lazy("The landlord is"),
        choices=[
            (BIDDING, gettext_lazy("Not chosen")),
            ("mine", pgettext_lazy("landlord", "Me")),
            ("next", pgettext_lazy("landlord", "After me")),
            ("last", pgettext_lazy("landlord", "Before me")),
        ],
        initial=BIDDING,
        widget=forms.RadioSelect,
    )
    hand = _cards_field(gettext_lazy("My hand"))
    bottom = _cards_field(gettext_lazy("Bottom cards"))
    open = _cards_field(pgettext_lazy("hand", "Open"))
    said = _cards_field(gettext_lazy("The next play"))
    do = _cards_field(gettext_lazy("The next play"))  # a button's: "undo", "add" or a play
    plays = forms.CharField(
        label=gettext_lazy("Moves"), max_length=MOST_PLAYS_LENGTH, required=False
    )
    bids = forms.ChoiceField(
        label=gettext_lazy("The bidding so far"), choices=_auction_choices, required=False
    )
    doubling = forms.BooleanField(label=gettext_lazy("Doubling"), required=False)
    clumped = forms.BooleanField(label=gettext_lazy("No shuffle"), required=False)
    wild = forms.BooleanField(label=gettext_lazy("Wild cards"), required=False)
    wild_rank = forms.ChoiceField(
        label=gettext_lazy("The wild rank"),
        choices=lambda: [("", "—"), *((rank, rank_name(rank)) for rank in SUITED_RANKS)],
        required=False,
    )
    factor_0 = _factor_field(pgettext_lazy("seat", "You"), (ASK, gettext_lazy("Ask the coach")))
    factor_1 = _factor_field(gettext_lazy("Next player"))
    factor_2 = _factor_field(gettext_lazy("Previous player"))

    # The rest is for a valid form. Each method raises ValidationError with a cause.

    @property
    def landlord(self) -> int | None:
        sides = self.cleaned_data["sides"]
        return None if sides == BIDDING else LANDLORDS.index(sides)

    @property
    def typed_plays(self) -> list[str]:
        return list(filter(None, self.cleaned_data["plays"].split(BETWEEN)))

    @property
    def wild_played(self) -> str:
        return str(self.cleaned_data["wild_rank"]) if self.cleaned_data["wild"] else ""

    def cards_in_hand(self) -> int:
        """Return how many cards have been typed for the asker, or 0 if they can't be read."""
        try:
            return len(self._cards("hand"))
        except forms.ValidationError:
            return 0

    def each_play(self) -> Iterator[Play]:
        """Yield the plays so far. A change of the wild rank may have spoilt one."""
        plays: list[Play] = []
        for text in self.typed_plays:
            with _about(_("Play %(number)s") % {"number": len(plays) + 1}):
                plays.append(read_play(text, plays, self.wild_played))
            _require_one_deck(plays)
            yield plays[-1]

    def enter(self, text: str) -> None:
        """Add the plays that the text names, unless one of them is impossible."""
        plays = list(self.each_play())
        self._require_wild_rank()
        for one in split_plays(text, self.wild_played):
            plays.append(read_play(one, plays, self.wild_played))
            _require_one_deck(plays)
        with suppress(IncompleteError):
            self._play_position(plays)
        self._set_plays([self._written(play) for play in plays])

    def considered(self, position: PlayPosition) -> list[Play]:
        """Return the asker's own idea for their turn, if they have typed one, in each reading."""
        said = self.cleaned_data["said"]
        try:
            plays = [read_play(said, position.plays, position.wild)] if said else []
        except SeveralReadingsError as error:
            plays = error.plays[:MOST_READINGS_TRIED]
        hand_left(position.hand, plays[:1], wording.seat_names()[0])
        return plays

    def undo(self) -> None:
        self._set_plays(self.typed_plays[:-1])

    def _set_plays(self, typed: list[str]) -> None:
        self.cleaned_data["plays"] = BETWEEN.join(typed)

    def _written(self, play: Play) -> str:
        has_wilds = self.wild_played and self.wild_played in play.spent
        return f"{play.spent}={play.ranks}" if has_wilds else play.ranks or PASS

    def position(self) -> Position:
        if self.landlord is None:
            return self._bid_position()
        self._require_wild_rank()
        if not (self.cleaned_data["doubling"] and self.cleaned_data["factor_0"] == ASK):
            return self._play_position(list(self.each_play()))
        if self.typed_plays:
            raise forms.ValidationError(_("Doubling comes before the plays. Say what you chose."))
        at = self._play_position([])
        return DoublePosition(
            0, at.hand, at.landlord, at.bottom, at.doubles, None, at.rules, at.wild
        )

    def _bid_position(self) -> BidPosition:
        hand, auction = self._cards("hand"), auctions()[self.cleaned_data["bids"] or Mode.POINTS]
        if len(hand) != HAND_SIZE:
            message = _(
                "You gave %(cards)s cards, and a bid takes 17. For a play, name the landlord."
            )
            raise forms.ValidationError(message % {"cards": len(hand)})
        with _explained():
            check_deck(hand)
        return BidPosition(0, hand, auction, self._rules(auction.mode))

    def _play_position(self, plays: Sequence[Play]) -> PlayPosition:
        landlord, bottom, doubles = self.landlord or 0, self._cards("bottom"), self._doubles()
        if len(bottom) not in (0, BOTTOM_SIZE):
            raise IncompleteError(_("Give all three bottom cards, or none if you don't know them."))
        hand, shown = self._hand_now("hand", 0, plays), None
        if OPEN_HAND in doubles:
            shown = self._hand_now("open", landlord, plays) if landlord else hand
        rules, wild = self._rules(Mode.POINTS), self.wild_played
        position = PlayPosition(
            0, hand, landlord, bottom, tuple(plays), None, rules, doubles, shown, wild
        )
        with _explained():
            check_possible(position)
        return position

    def _hand_now(self, field: str, seat: int, plays: Sequence[Play]) -> Ranks:
        landlord = self.landlord or 0
        own, size = plays[(seat - landlord) % 3 :: 3], hand_size(is_landlord=seat == landlord)
        typed, who = self._cards(field), wording.seat_names(landlord)[seat]
        if (whole := whole_hand(typed, size, own)) is None:
            raise IncompleteError(wording.wrong_size(self[field].label, typed, size, own))
        return hand_left(whole, own, who)

    def _doubles(self) -> tuple[int, ...]:
        """Return the factors, up to the asker's own if that is their question."""
        doubling = Doubling(self.landlord or 0)
        while self.cleaned_data["doubling"] and doubling.turn is not None:
            if (factor := self.cleaned_data[f"factor_{doubling.turn}"]) == ASK:
                break
            try:
                doubling = doubling.after(int(factor or NO_DOUBLE))
            except IllegalMoveError:
                raise forms.ValidationError(_("Only the landlord can open their hand.")) from None
        return doubling.doubles

    def _require_wild_rank(self) -> None:
        if self.cleaned_data["wild"] and not self.wild_played:
            raise forms.ValidationError(_("Say which rank is wild, under “House rules”."))

    def _rules(self, mode: Mode) -> Rules:
        return Rules(mode, **{name: self.cleaned_data[name] for name in ALL_HOUSE_RULES})

    def _cards(self, field: str) -> Ranks:
        with _about(self[field].label):
            return read_cards(self.cleaned_data[field])

    def address(self) -> str:
        """Return the position's link. `sides` ends it, as that can be trimmed of a chat's words."""
        data, asked = self.cleaned_data, {}
        for name in (*list(self.fields)[1:], "sides"):
            is_unused = name.startswith("factor") and not data["doubling"]
            if data[name] and not is_unused and name != "do":
                asked[name] = "on" if data[name] is True else _compact(name, data[name])
        return f"{reverse('board')}?{urlencode(asked)}"

    def shown(self) -> dict[str, Any]:
        """Return the fields' values for a page, with a link's cards spelt as the keys type them."""
        data = {name: self.cleaned_data.get(name, self.data.get(name, "")) for name in self.fields}
        for name in CARD_FIELDS:
            with suppress(forms.ValidationError):
                data[name] = as_typed(read_cards(str(data[name]))[::-1])
        return data


def _require_one_deck(plays: Sequence[Play]) -> None:
    """Refuse plays that no deck holds. Checked after each, this bounds the work on a long list."""
    with _explained():
        check_deck("".join(play.spent for play in plays))


def _compact(field: str, text: str) -> str:
    """Return a field's value for a link, which is shortest in rank strings."""
    if field in CARD_FIELDS:
        with suppress(forms.ValidationError):
            return read_cards(text)
    return text


@contextmanager
def _about(label: object) -> Iterator[None]:
    """Put the name of what is wrong before an error."""
    try:
        yield
    except forms.ValidationError as error:
        told = _("%(field)s: %(problem)s") % {"field": label, "problem": error.messages[0]}
        raise forms.ValidationError(told) from None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ImpossibleError as error:
        raise forms.ValidationError(wording.why_impossible(error)) from None
