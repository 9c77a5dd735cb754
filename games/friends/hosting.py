"""Carries out the host's actions, and frees the seats of those who have gone."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from ddzsite.common.refusals import RefusalError
from games.models import Outcome

from . import chat, seating
from .membership import carry_on, leave_room
from .models import Member, Room
from .rooms import locked, tell_pages


@transaction.atomic
def change_settings(member: Member, **choices: object) -> None:
    room = locked(member.room)
    if room.host() != member:
        raise RefusalError(_("Only the host can do that."), 403)
    Room.objects.filter(pk=room.pk).update(**choices)
    if choices.get("clock", room.clock) != room.clock:
        under_way = room.games.filter(outcome=Outcome.UNDER_WAY)
        under_way.update(clock=choices["clock"], clock_from=timezone.now())
    tell_pages(room.pk)


@transaction.atomic
def remove(member: Member, other_id: int) -> None:
    room = locked(member.room)
    if other := room.members.filter(pk=other_id).first():
        if room.host() != member or other.is_host:  # one who stands in can't remove the real host
            raise RefusalError(_("Only the host can do that."), 403)
        leave_room(room, other.user, removed=True)


@transaction.atomic
def hand_over(member: Member, other_id: int) -> None:
    """Make another member the host. Only the real host may, and not one who stands in."""
    room = locked(member.room)
    if (other := room.members.filter(pk=other_id, is_host=False).first()) is None:
        return
    if not room.members.filter(pk=member.pk, is_host=True).update(is_host=False):
        raise RefusalError(_("Only the host can do that."), 403)
    room.members.filter(pk=other.pk).update(is_host=True)
    chat.report(other, "host")
    tell_pages(room.pk)


@transaction.atomic
def free_seat(member: Member, other_id: int) -> None:
    room = locked(member.room)
    other = room.members.filter(pk=other_id).first()
    if other and seating.may_free_seat(member, other, room.host()):
        seating.give_way(other, queues=False)
        carry_on(room)
