"""Decides who sits and who is next for a seat. Callers hold the room's lock."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games.engine.cards import SEATS
from games.engine.state import State
from games.models import Game, Seat

from . import chat
from .models import Member, Room, Rotation

# A page that a phone has frozen is as silent as a closed one, so every offline member gets this.
SEAT_KEPT_FOR = timedelta(minutes=5)  # then anyone may take or free the seat
HOST_MAY_FREE_AFTER = timedelta(seconds=30)


def free_seats(room: Room) -> list[int]:
    return sorted(set(SEATS) - set(room.members.values_list("index", flat=True)))


def has_gone(member: Member) -> bool:
    """Return whether a member has been away for so long that their seat is no longer kept."""
    return _silence(member) > SEAT_KEPT_FOR


def may_free_seat(member: Member, other: Member, host: Member | None) -> bool:
    """Return whether `member` may free the seat of `other`, with `host` acting as the host."""
    if not other.is_seated or other == member:
        return False
    if member == host and not other.is_host:  # a stand-in has no say over the real host
        return _silence(other) > HOST_MAY_FREE_AFTER
    return has_gone(other)


def _silence(member: Member) -> timedelta:
    return abs(timezone.now() - member.last_seen)


def restart_waiting(room: Room) -> None:
    """Restart every ready player's wait, so that the others get their full time to be ready."""
    room.members.exclude(seed="").update(ready_at=timezone.now())


def seat_newcomer(room: Room, newcomer: Member) -> None:
    """Give an unsaved member a seat, if need be that of someone who has gone, or queue them."""
    gone = next(filter(has_gone, room.members.exclude(index=None)), None)
    if gone and not free_seats(room):
        give_way(gone, queues=False)
        fill_seats(room)  # the queue comes before them
    if free := free_seats(room):
        newcomer.index = free[0]
    elif room.rotation != Rotation.STAY:
        newcomer.queued_at = timezone.now()
    else:
        raise RefusalError(_("Every seat is taken, but you can watch."))


def give_way(member: Member, *, queues: bool) -> None:
    """Turn a seated member into a spectator. They keep any hand that they hold."""
    queued_at = timezone.now() if queues else None
    Member.objects.filter(pk=member.pk).update(index=None, seed="", queued_at=queued_at)
    chat.report(member, "gave_way")


def queue(room: Room) -> list[Member]:
    """Return those who wait for a seat, in the order of asking, with any who are away last."""
    waiting = [member for member in room.members.all() if member.queued_at]
    return sorted(waiting, key=lambda member: (member.is_away, member.queued_at))


def fill_seats(room: Room) -> None:
    for index, member in zip(free_seats(room), queue(room), strict=False):
        room.members.filter(pk=member.pk).update(
            index=index, seated_at=timezone.now(), queued_at=None
        )
        restart_waiting(room)
        chat.report(member, "seated")


def rotate(room: Room, game: Game, state: State) -> None:
    """Unseat someone after a deal for each person who waits, as far as the room's rule has any."""
    if room.rotation == Rotation.STAY:
        return
    seated = room.members.exclude(index=None)
    if room.rotation == Rotation.TURNS:  # whoever sat down during the deal has yet to play
        leavers = list(seated.filter(seated_at__lte=game.started_at).order_by("seated_at", "pk"))
    else:
        by_user = {member.user_id: member for member in seated}
        leavers = [by_user[one.user_id] for one in _losers(game, state) if one.user_id in by_user]
    waiting = [member for member in queue(room) if not member.is_away]
    for member in leavers[: len(waiting)]:
        give_way(member, queues=True)
    fill_seats(room)


def _losers(game: Game, state: State) -> list[Seat]:
    """Return the seats that lost: first who lost most, then who holds most cards."""
    losers = game.seats.filter(change__lt=0)
    return sorted(losers, key=lambda seat: (seat.change, -len(state.hands[seat.index])))
