"""Practice has no shuffle of its own, so when all three pass there is nothing to deal again."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games.models import Action, Actor, Game, GameKind, Seat
from games.tables.kinds import NextStep, Terms
from games.tables.leaving import SoloTerms
from games.tables.log import last_deal, move_action, move_of
from games.tables.seeds import ServerSeed
from games.tables.starting import start


class PracticeTerms(SoloTerms, kind=GameKind.PRACTICE):
    def embargo(self, user: User | None) -> RefusalError | None:
        return Terms.of(self.game.origin).embargo(user) if self.game.origin else None

    def next_step(self, seed: ServerSeed) -> NextStep:
        return NextStep("replay/practice_next.html", reverse("practise", args=[self.game.slug]))


@transaction.atomic
def start_practice(seat: Seat, step: int) -> Game:
    """The deal of a finished game again, from the same seat, after its first `step` moves."""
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
    Action.objects.bulk_create(
        move_action(game, ply, action.seat, move_of(action), Actor.COPY)
        for ply, (action, _state) in enumerate(steps[1 : step + 1], 1)
    )
    return game
