"""Who sits, who watches, and whose turn it is for a seat. Callers hold the room's lock."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games.engine.cards import SEATS
from games.engine.scoring import settle
from games.engine.state import State
from games.models import Game, Member, Room

from . import chat

GONE_AFTER = timedelta(seconds=30)  # then anyone may take or free the seat


def free_seats(room: Room) -> list[int]:
    return sorted(set(SEATS) - set(room.members.values_list("index", flat=True)))


def has_gone(member: Member) -> bool:
    return member.is_away and abs(timezone.now() - member.seen_at) > GONE_AFTER


def find_seat(room: Room) -> int:
    """A free one, or else that of someone who has gone."""
    if not free_seats(room):
        gone = next(filter(has_gone, room.members.exclude(index=None)), None)
        if gone is None:
            raise RefusalError(_("Every seat is taken, but you can watch."))
        give_way(gone, queues=False)
    return free_seats(room)[0]


def give_way(member: Member, *, queues: bool) -> None:
    """They stay as a watcher, and keep any hand that they hold."""
    queued_at = timezone.now() if queues else None
    Member.objects.filter(pk=member.pk).update(index=None, seed="", queued_at=queued_at)
    chat.report(member, "gave_way")


def queue(room: Room) -> list[Member]:
    """The first to ask comes first, but whoever is away lets the others pass."""
    waiting = [member for member in room.members.all() if member.queued_at]
    return sorted(waiting, key=lambda member: (member.is_away, member.queued_at))


def fill_seats(room: Room) -> None:
    for index, member in zip(free_seats(room), queue(room), strict=False):
        room.members.filter(pk=member.pk).update(index=index, queued_at=None)
        chat.report(member, "seated")


def let_losers_give_way(room: Room, game: Game, state: State) -> None:
    """As many as people are waiting: first who lost most, then who has most cards left."""
    if (settlement := settle(state)) is None:
        return
    scores = settlement.scores
    losers = [seat for seat in game.seats.exclude(user=None) if scores[seat.index] < 0]
    losers.sort(key=lambda seat: (scores[seat.index], -len(state.hands[seat.index])))
    seated = {member.user_id: member for member in room.members.exclude(index=None)}
    leavers = [seated[seat.user_id] for seat in losers if seat.user_id in seated]
    waiting = [member for member in queue(room) if not member.is_away]
    for member in leavers[: len(waiting)]:
        give_way(member, queues=True)
    fill_seats(room)
