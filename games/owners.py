"""What becomes of games when their user is deleted, or is a guest who signs in."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User, guest_signed_in, user_departing
from ddzsite.common.news import announce_on_commit
from games.coach.models import BookEntry, RatedGame
from games.daily import tries
from games.friends.membership import leave_room
from games.friends.models import Member
from games.friends.rooms import locked, member_of, room_of, tell_pages
from games.models import Actor, Game, GameKind, Outcome, Player, Seat
from games.puzzles import progress
from games.tables.kinds import Terms
from games.tables.table import Table


@receiver(user_departing)
def settle_and_forget(user: User, **kwargs: Any) -> None:
    """Their games end as leaving, and their name comes off the logs."""
    if room := room_of(user):
        leave_room(room, user, Actor.HOUSE)
    for seat in user.seats.filter(change=None, bot=""):
        Terms.of(seat.game).leave(user, Actor.HOUSE)
    user.seats.update(nickname="")
    Seat.objects.filter(place__user=user, user=None).update(nickname="")
    user.places.update(nickname="")


@receiver(guest_signed_in)
def carry_over(guest: User, account: User, **kwargs: Any) -> list[str]:
    """The account's score and record don't change, or guests could feed them."""
    told = _carry_membership(guest, account) + tries.carry_over(guest, account)
    progress.carry_over(guest, account)
    # The account's own places stay apart from these, and so do their rows on a scoreboard.
    guest.places.update(user=account)
    guest.removal_set.update(user=account)
    staked = Game.objects.filter(seats__user=guest, seats__is_staked=True)
    if staked.filter(outcome=Outcome.UNDER_WAY).update(kind=GameKind.UNSCORED):
        told.append(_("The game under way goes on, but is not scored."))
    # Where both played, the account has the game already, and must not hold two hands.
    guest.seats.filter(game__seats__user=account).update(user=None)
    for game_id in guest.seats.filter(change=None).values_list("game", flat=True):
        announce_on_commit(Table.group_of(game_id))
    if guest.seats.update(user=account, as_guest=True, is_staked=False):
        told.insert(0, _("Your games as a guest are now in your history. Your score is unchanged."))
    RatedGame.objects.filter(user=guest).update(user=account)
    BookEntry.objects.filter(user=guest, seat__user=account).update(user=account)
    if (as_guest := Player.of(guest)).nickname and not Player.of(account).nickname:
        Player.remember(account, nickname=as_guest.nickname, portrait=as_guest.portrait)
    return told


def _carry_membership(guest: User, account: User) -> list[str]:
    if (member := member_of(guest)) is None:
        return []
    room, own = locked(member.room), member_of(account)
    if own and own.is_away and own.room != room:
        leave_room(own.room, account, Actor.HOUSE)
    elif own:
        leave_room(room, guest)
        return [_("Your account is already at a friends' table, and stays there.")]
    # One user can't hold two hands, so the account gives up one that it left in the guest's deal.
    account.seats.filter(game__room=room, game__seats__user=guest, change=None).update(user=None)
    Member.objects.filter(pk=member.pk).update(user=account)
    tell_pages(room.pk)
    return [_("You keep your place at the friends' table.")]
