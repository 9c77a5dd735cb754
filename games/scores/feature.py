"""Plugs scored games into the site: their kinds, and booking each one as it ends."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.events import guest_merged
from accounts.models import User
from games.engine.scoring import settle
from games.engine.state import State
from games.events import game_ended
from games.models import Game, GameKind, Outcome, Seat
from games.tables.kinds import KINDS
from games.tables.starting import PLAY_AGAIN

from . import ledger
from .kind import SCORED, UNSCORED, play_again

KINDS[GameKind.SCORED] = SCORED
KINDS[GameKind.UNSCORED] = UNSCORED
PLAY_AGAIN[GameKind.SCORED] = PLAY_AGAIN[GameKind.UNSCORED] = play_again


@receiver(game_ended, sender=GameKind.SCORED)
def book_scores(game: Game, seats: Sequence[Seat], state: State, **event: Any) -> None:
    if settlement := settle(state):
        for seat in seats:
            if seat.user:
                ledger.enter(seat.user, game, seat.index, state, settlement)


@receiver(guest_merged)
def stop_scoring(guest: User, **event: Any) -> list[str]:
    """Let the guest's game go on unscored, or guests could feed an account's score."""
    staked = Game.objects.filter(seats__user=guest, seats__is_staked=True)
    if staked.filter(outcome=Outcome.UNDER_WAY).update(kind=GameKind.UNSCORED):
        return [_("The game under way goes on, but is not scored.")]
    return []
