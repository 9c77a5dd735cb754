"""Builds the parts of the page that a live table and a replay share."""

from collections.abc import Hashable

from games.engine.cards import Cards
from games.engine.plays import PASS
from games.engine.state import Phase
from games.engine.view import View

from ..occupants import Occupant
from ..templatetags.cards import counter_cells
from .parts import Part, part
from .settlement import Result, result_of
from .wording import FACTORS, as_laid, bids_made, marked

PLACES = ("me", "right", "left")  # in the order of play
WARNING_CARDS = 2


def counter(view: View) -> Part:
    cells = counter_cells(view.unseen, view.wild)
    return part("counter", cells, is_shown=True, wild=view.wild)


class Scene:
    def __init__(self, view: View, occupants: list[Occupant]) -> None:
        self.view, self.occupants = view, occupants
        self.factors = view.doubling.factors if view.doubling else {}
        self.near_seat = view.seat or 0  # a spectator looks over seat 0's shoulder
        self.trick = view.current_turns
        self.to_beat = view.to_beat

    def place(self, seat: int | None) -> str:
        """Return where on the screen a seat is."""
        return "" if seat is None else PLACES[(seat - self.near_seat) % len(self.occupants)]

    def parts(self) -> dict[str, Part]:
        view = self.view
        parts = {"centre": self.centre(view.bottom), "hand": self.hand()}
        for seat in range(len(self.occupants)):
            parts[f"seat_{self.place(seat)}"] = self.seat(seat)
            parts[f"laid_{self.place(seat)}"] = self.laid(seat)
        return parts

    def stage(self) -> dict[str, Hashable]:
        """Return the data attributes by which the style sheets lay out the table."""
        laid = [turn.seat for turn in self.trick if turn.cards]
        return {
            "phase": self.view.phase,
            "turn": self.place(self.view.turn),
            "top": self.place(laid[-1]) if laid else "",
        }

    def status(self, title: str, score: int | None = None) -> Part:
        rules = tuple(self.view.rules.house_rules)
        return part("status", title=title, rules=rules, times=self.view.multiplier, score=score)

    def outcome(self) -> Result:
        return result_of(self.view, [occupant.name for occupant in self.occupants])

    def centre(self, bottom: Cards) -> Part:
        view = self.view
        return part(
            "centre",
            bottom=marked(bottom, view.wild),
            base=view.rules.base,
            times=view.multiplier,
            has_wilds=view.rules.wild,
            wild=view.wild,
        )

    def hand(self) -> Part:
        view = self.view
        fresh = view.bottom if view.seat == view.landlord and not view.turns else ()
        return part("hand", cards=marked(view.hand, view.wild), fresh=fresh)

    def seat(self, seat: int) -> Part:
        view, left = self.view, self.view.cards_left[seat]
        factor = self.factors.get(seat)
        return part(
            "seat",
            str(left),
            occupant=self.occupants[seat],
            role=self.role(seat),
            warning=left if left <= WARNING_CARDS and view.phase is Phase.PLAYING else 0,
            factor=factor,
            factor_name=factor and str(FACTORS[factor]),
        )

    def role(self, seat: int) -> str:
        view = self.view
        if view.landlord is None or len(view.cards_left) == 2:  # two hands make no sides
            return ""
        if seat == view.landlord:
            return "landlord"
        return "peasant" if view.seat in (seat, view.landlord, None) else "partner"

    def laid(self, seat: int) -> Part:
        view = self.view
        if seat == view.turn:
            return part("laid")
        if not view.turns:
            return part("laid", word=self._last_word(seat))
        turn = next((turn for turn in self.trick if turn.seat == seat), None)
        if turn is None:
            return part("laid")
        if turn.play is PASS:
            return part("laid", passed=True)
        return part("laid", cards=as_laid(turn.cards, turn.play, view.wild), bomb=turn.play.is_bomb)

    def _last_word(self, seat: int) -> str:
        if self.factors:
            return str(FACTORS[self.factors[seat]]) if seat in self.factors else ""
        return dict(bids_made(self.view.auction)).get(seat, "")
