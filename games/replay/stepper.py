"""Draws a finished game, or the coach's line from it, step by step with every hand open."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from games.coach import reviews
from games.coach.models import Review, Story
from games.coach.wording.commentary import Comment, ListedMove, comment_on, listed_turn, moves_of
from games.coach.wording.story import Teller
from games.engine.cards import Ranks, pick
from games.engine.judging import parse_play
from games.engine.state import Phase, State
from games.engine.view import View
from games.models import Actor, Seat
from games.tables.display.charts import Chart, point_at
from games.tables.display.parts import Part, facts, part
from games.tables.display.scene import Scene, counter
from games.tables.display.wording import marked
from games.tables.log import last_deal
from games.tables.occupants import Occupant, occupants_of
from games.tables.table import Table

COSTLIEST = 3


class Stepper(ABC):
    """Draws steps, where step n is the table after n moves, with a comment on the next move."""

    moves: list[ListedMove]

    def __init__(self, table: Table, seat: Seat) -> None:
        assert table.game.is_over
        self.table, self.seat = table, seat
        self.occupants = occupants_of(table.seats, table.game.tier)
        self.names = [occupant.name for occupant in self.occupants]

    @abstractmethod
    def parts(self, step: int) -> dict[str, Part]: ...

    def _table(self, state: State, occupants: list[Occupant], advice: Ranks) -> dict[str, Part]:
        own = self.seat.index
        scene = Scene(view := View.of(state, own), occupants)
        advised = pick(view.hand, advice)
        hand = tuple(((face,), face[:2] in advised) for face in marked(view.hand, view.wild))
        parts = scene.parts() | {
            "status": scene.status(self.table.kind.screen.title(self.table.game)),
            "counter": counter(view),
            "centre": scene.centre(state.deal.bottom),
            "hand": part("advised_hand", cards=hand),
            "open_right": part("laid", cards=marked(state.hands[(own + 1) % 3], view.wild)),
            "open_left": part("laid", cards=marked(state.hands[(own + 2) % 3], view.wild)),
            "state": facts(**scene.stage()),
        }
        if view.turn is None:
            parts["commentary"] = part("commentary", result=scene.outcome())
        return parts


class Replay(Stepper):
    def __init__(self, table: Table, seat: Seat, *, is_own: bool) -> None:
        super().__init__(table, seat)
        self.is_own, self.steps = is_own, last_deal(table.game)
        self.moves = moves_of(self.steps, self.names, seat.index if is_own else None)
        self.decisions = reviews.decisions(seat, self.steps) if is_own else {}

    @cached_property
    def reviews(self) -> dict[int, Review]:
        return {review.step: review for review in self.seat.reviews.all()} if self.is_own else {}

    def parts(self, step: int) -> dict[str, Part]:
        state, review = self.steps[step][1], self.reviews.get(step)
        by_bots = {action.seat for action, _ in self.steps[: step + 1] if action.actor == Actor.BOT}
        occupants = [
            one._replace(status="stand-in") if index in by_bots and not one.is_bot else one
            for index, one in enumerate(self.occupants)
        ]
        comment = comment_on(self.decisions[step], review) if review else Comment()
        advice = ""
        if review and comment.shows_advice and state.phase is Phase.PLAYING:
            advice = parse_play(review.advice, state.wild).spent
        parts = self._table(state, occupants, advice)
        if state.turn is not None:
            parts["commentary"] = part(
                "commentary",
                move=self.moves[step],
                comment=comment,
                slug=self.table.game.slug,
                may_practise=self.is_own and state.turn == self.seat.index,
            )
        return parts

    def coaching(self) -> dict[str, Any]:
        """Return the template context for the story, the graph and the list of moves."""
        story, found = Story.objects.filter(seat=self.seat).first(), self.reviews
        mistakes = sorted((one for one in found.values() if one.is_mistake), key=lambda r: -r.cost)
        context = {
            "game": self.table.game,
            "moves": self.moves,
            "reviewed": len(found),
            "decisions": len(self.decisions),
            "mistakes": {review.step for review in mistakes},
            "praised": {review.step for review in found.values() if review.is_praised},
            "costliest": [self.moves[review.step] for review in mistakes[:COSTLIEST]],
        }
        if story:
            context["story"] = Teller(story, self.steps, self.seat.index, found).sentences()
        if found:
            won = (self.seat.change or 0) > 0
            context["chart"] = chance_chart(list(found.values()), len(self.moves), won=won)
        return context


class LineStepper(Stepper):
    def __init__(
        self, table: Table, seat: Seat, decision: reviews.Decision, review: Review
    ) -> None:
        super().__init__(table, seat)
        self.states = reviews.line_from(decision, review)
        self.comment = comment_on(decision, review)
        self.is_true_deal = self.states[0].hands == decision.state.hands
        after_each = enumerate(self.states[1:])
        self.moves = [
            listed_turn(step, after, self.names, seat.index) for step, after in after_each
        ]

    def parts(self, step: int) -> dict[str, Part]:
        state = self.states[step]
        is_own = state.turn == self.seat.index
        advice = self.states[step + 1].turns[-1].play.spent if is_own else ""
        parts = self._table(state, self.occupants, advice)
        if state.turn is not None:
            comment = Comment(_("This is the coach's play.") if step == 0 else "")
            parts["commentary"] = part("commentary", move=self.moves[step], comment=comment)
        return parts


def chance_chart(reviews: list[Review], steps: int, *, won: bool) -> Chart:
    """Return the graph of the player's winning chance, on which a mistake is a sheer drop."""
    points, marks = [], []
    for review in reviews:
        if review.is_mistake:
            points.append(point_at(review.step / steps, max(review.advised_chance, review.chance)))
            marks.append(point_at(review.step / steps, review.chance))
        points.append(point_at(review.step / steps, review.chance))
    return Chart([*points, point_at(1, won)], "50", "100%", "0%", marks)
