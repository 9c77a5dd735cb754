"""The parts of a finished game's table at one step, with every hand open."""

from games.engine.cards import Cards, pick
from games.engine.judging import classify
from games.engine.state import State
from games.engine.view import View
from games.models import Review
from games.tables.table import Table

from .parts import Part, facts, part
from .people import profiles
from .scene import Scene
from .wording import bid_name, play_name


class ReplayScene(Scene):
    def __init__(self, table: Table, seat: int, state: State, review: Review | None) -> None:
        assert table.game.is_over
        cast = profiles(table.seats, table.game.tier)
        super().__init__(table.game, table.seats, cast, View.of(state, seat))
        self.state, self.review = state, review

    def parts(self) -> dict[str, Part]:
        view = self.view
        return super().parts() | {
            "status": self.status(None),
            "centre": part(
                "centre", bottom=self.state.deal.bottom, base=view.rules.base, times=view.multiplier
            ),
            "hand": part("hand", cards=view.hand, fresh=self._advised_cards(), playable=False),
            "open_right": part("laid", cards=self.state.hands[(view.seat + 1) % 3]),
            "open_left": part("laid", cards=self.state.hands[(view.seat + 2) % 3]),
            "state": facts(**self.stage()),
        }

    def commentary(self, step: int, following: State, own: bool) -> Part:
        """The result, or the decision that the seat faces at this step."""
        view, review = self.view, self.review
        if view.turn is None:
            return part("commentary", result=self.outcome())
        if view.turn != view.seat:
            return part("commentary", waiting_for=self.profiles[view.turn].name)
        made = ""
        if len(following.turns) > len(view.turns):
            made = play_name(following.turns[-1].play)
        elif following.auction != view.auction:
            made = self._bid_name(following.auction.bids[-1])
        shared = {"slug": self.game.slug, "step": step, "own": own, "made": made}
        if review is None:
            return part("commentary", **shared)
        if view.landlord is None:
            advice = self._bid_name(int(review.advice))
        else:
            advice = play_name(classify(review.advice))
        return part(
            "commentary",
            **shared,
            advice=advice,
            chance=review.percent,
            advised_chance=review.advised_percent,
            is_mistake=review.is_mistake,
        )

    def _advised_cards(self) -> Cards:
        return pick(self.view.hand, self.review.advice) if self.review and self.view.bottom else ()

    def _bid_name(self, bid: int) -> str:
        return bid_name(self.view.auction.mode, self.view.auction.bids, bid)
