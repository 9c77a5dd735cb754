"""Plugs the tables into the site. They are installed last, so features hear of a user first."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.events import guest_merged, user_deleted
from accounts.models import User
from ddzsite.common.broadcast import announce_on_commit
from ddzsite.common.tasks import run_beside_server
from games.models import Player

from .leaving import forfeit
from .live.sweeper import keep_sweeping
from .presence import keep_flushing_heartbeats
from .table import Table

run_beside_server(keep_sweeping)
run_beside_server(keep_flushing_heartbeats)


@receiver(user_deleted)
def end_games_and_forget_name(user: User, **event: Any) -> None:
    for seat in user.seats.filter(change=None, bot=""):
        forfeit(seat.game, user)
    user.seats.update(nickname="")


@receiver(guest_merged)
def move_seats(guest: User, account: User, **event: Any) -> list[str]:
    """Give the guest's games to the account, and their nickname too if it has none."""
    if (as_guest := Player.of(guest)).nickname and not Player.of(account).nickname:
        Player.remember(account, nickname=as_guest.nickname, portrait=as_guest.portrait)
    # Where both played, the account has the game already, and must not hold two hands.
    guest.seats.filter(game__seats__user=account).update(user=None)
    for game_id in guest.seats.filter(change=None).values_list("game", flat=True):
        announce_on_commit(Table.group_of(game_id))
    if guest.seats.update(user=account, as_guest=True, is_staked=False):
        return [_("Your games as a guest are now in your history. Your score is unchanged.")]
    return []
