"""Practice plays the deal of a finished game again, for nothing."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.models import Actor, Game, GameKind, Seat
from games.tables.kinds import Access, Kind, NextStep, Screen, kind_of
from games.tables.leaving import Forfeiting
from games.tables.log import last_deal, move_of
from games.tables.starting import copy_moves, start


class PracticeScreen(Screen):
    def next_step(self, game: Game) -> NextStep:
        return NextStep("replay/practice_next.html", reverse("practise", args=[game.slug]))


class PracticeAccess(Access):
    def embargo(self, game: Game, user: User | None) -> RefusalError | None:
        return kind_of(game.origin).access.embargo(game.origin, user) if game.origin else None


PRACTICE = Kind(screen=PracticeScreen(), leaving=Forfeiting(), access=PracticeAccess())


@transaction.atomic
def start_practice(seat: Seat, step: int) -> Game:
    """Start a game from a finished one's deal and seat, with its first `step` moves made."""
    source = seat.game
    steps = last_deal(source)
    states = [state for _action, state in steps]
    if step and not (step < len(states) and states[step].turn == seat.index):
        raise RefusalError(_("Practice starts from the deal, or from one of your turns."), 400)
    game = Game(
        kind=GameKind.PRACTICE,
        origin_id=source.origin_id or source.pk,
        tier=source.tier,
        mode=source.mode,
        base=source.base,
        **source.house_rules,
    )
    start(game, [Seat(index=seat.index, user=seat.user)], states[0].deal)
    moves = [(action.seat, move_of(action)) for action, _state in steps[1 : step + 1]]
    copy_moves(game, moves, Actor.COPY)
    return game
