"""The table as named parts.

A scene is built from one seat's view, so no hidden card can reach a template.
"""

from collections.abc import Hashable, Sequence

from games.engine.cardplay import Turn
from games.engine.cards import SEATS
from games.engine.judging import standing_play
from games.engine.plays import PASS
from games.engine.state import Phase
from games.engine.view import View
from games.models import Game, Seat, Tier

from .cards import as_laid
from .parts import Part, part
from .people import Profile
from .settlement import Result, result_of
from .wording import bids_made

PLACES = ("me", "right", "left")  # in the order of play
WARNING_CARDS = 2


class Scene:
    """The parts that play and replay share."""

    def __init__(
        self, game: Game, seats: Sequence[Seat], profiles: list[Profile], view: View
    ) -> None:
        self.game, self.seats, self.profiles, self.view = game, seats, profiles, view
        self.trick = _current_trick(view.turns)
        self.to_beat = standing_play([turn.play for turn in self.trick])

    def place(self, seat: int | None) -> str:
        return "" if seat is None else PLACES[(seat - self.view.seat) % 3]

    def parts(self) -> dict[str, Part]:
        view = self.view
        parts = {
            "centre": part(
                "centre", bottom=view.bottom, base=view.rules.base, times=view.multiplier
            ),
            "hand": self.hand(),
        }
        for seat in SEATS:
            parts[f"seat_{self.place(seat)}"] = self.seat(seat)
            parts[f"laid_{self.place(seat)}"] = self.laid(seat)
        return parts

    def stage(self) -> dict[str, Hashable]:
        """What the style sheets need to know."""
        laid = [turn.seat for turn in self.trick if turn.cards]
        return {
            "phase": self.view.phase,
            "turn": self.place(self.view.turn),
            "top": self.place(laid[-1]) if laid else "",
        }

    def status(self, score: int | None, code: str = "") -> Part:
        return part(
            "status",
            tier=Tier(self.game.tier),
            kind=self.game.kind,
            times=self.view.multiplier,
            score=score,
            code=code,
        )

    def outcome(self, tally: tuple[int, ...] = ()) -> Result:
        # What a stand-in wins or loses goes to the friend who left.
        names = [seat.nickname or self.profiles[seat.index].name for seat in self.seats]
        return result_of(self.view, names, tally)

    def hand(self) -> Part:
        view = self.view
        fresh = view.bottom if view.seat == view.landlord and not view.turns else ()
        return part("hand", cards=view.hand, fresh=fresh, playable=True)

    def seat(self, seat: int, note: str = "") -> Part:
        view, left = self.view, self.view.cards_left[seat]
        return part(
            "seat",
            profile=self.profiles[seat],
            role=self.role(seat),
            left=str(left),
            warning=left if left <= WARNING_CARDS and view.phase is Phase.PLAYING else 0,
            note=note,
        )

    def role(self, seat: int) -> str:
        view = self.view
        if view.landlord is None:
            return ""
        if seat == view.landlord:
            return "landlord"
        return "peasant" if view.seat in (seat, view.landlord) else "partner"

    def laid(self, seat: int) -> Part:
        view = self.view
        if seat == view.turn:
            return part("laid")
        if not view.turns:
            return part("laid", word=dict(bids_made(view.auction)).get(seat))
        turn = next((turn for turn in self.trick if turn.seat == seat), None)
        if turn is None:
            return part("laid")
        if turn.play is PASS:
            return part("laid", passed=True)
        return part("laid", cards=as_laid(turn.cards, turn.play), bomb=turn.play.is_bomb)


def _current_trick(turns: Sequence[Turn]) -> Sequence[Turn]:
    """The last two turns, less any from before the present lead."""
    just_led = len(turns) > 2 and not (turns[-2].cards or turns[-3].cards)
    return turns[-1:] if just_led else turns[-2:]
