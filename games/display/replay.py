"""The parts of a finished game's table at one step, with every hand open."""

from games.engine.cards import Cards, pick
from games.engine.judging import classify
from games.engine.state import Phase, State
from games.engine.view import View
from games.models import Action, Actor, Review
from games.tables.table import Table

from .parts import Part, facts, part
from .people import profiles
from .scene import Scene
from .wording import FACTORS, bid_name, play_name


class ReplayScene(Scene):
    def __init__(
        self, table: Table, seat: int, steps: list[tuple[Action, State]], review: Review | None
    ) -> None:
        """`steps` lead from the deal to the position on show."""
        assert table.game.is_over
        self.state, self.review, self.own = steps[-1][1], review, seat
        self.slug, self.title = table.game.slug, table.terms.title()
        by_bots = {action.seat for action, _state in steps if action.actor == Actor.BOT}
        notes = [
            "stand-in" if one.was_dealt_to_a_person and one.index in by_bots else ""
            for one in table.seats
        ]
        super().__init__(View.of(self.state, seat), profiles(table.seats, table.game.tier), notes)

    def parts(self) -> dict[str, Part]:
        view = self.view
        return super().parts() | {
            "status": self.status(self.title),
            "centre": part(
                "centre", bottom=self.state.deal.bottom, base=view.rules.base, times=view.multiplier
            ),
            "hand": part("hand", cards=view.hand, fresh=self._advised_cards(), playable=False),
            "open_right": part("laid", cards=self.state.hands[(self.own + 1) % 3]),
            "open_left": part("laid", cards=self.state.hands[(self.own + 2) % 3]),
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
        elif following.doubling and following.doubling != view.doubling:
            made = str(FACTORS[following.doubling.doubles[-1]])
        shared = {"slug": self.slug, "step": step, "own": own, "made": made}
        if review is None:
            return part("commentary", **shared)
        if view.landlord is None:
            advice = self._bid_name(int(review.advice))
        elif view.phase is Phase.DOUBLING:
            advice = str(FACTORS[int(review.advice)])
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
        if self.review is None or self.view.phase is not Phase.PLAYING:
            return ()
        return pick(self.view.hand, self.review.advice)

    def _bid_name(self, bid: int) -> str:
        return bid_name(self.view.auction.mode, self.view.auction.bids, bid)
