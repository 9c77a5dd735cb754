"""Who is there. A member is present while any of their pages shows signs of life."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from .models import Member
from .rooms import tell_pages

SILENCE = timedelta(seconds=7)  # pages are heard every 4 s or oftener
_heard: set[int] = set()  # users, since the last roll call


def heard_from(user_id: int) -> None:
    """It costs no query: the roll call's one write serves a process's players and watchers."""
    _heard.add(user_id)


def arrive(member: Member) -> None:
    """A page that is asked for must not show its own reader as away."""
    heard_from(member.user_id)
    if member.is_away:
        member.is_away, member.seen_at = False, timezone.now()
        Member.objects.filter(pk=member.pk).update(is_away=False, seen_at=member.seen_at)
        tell_pages(member.room_id)


def call_the_roll() -> None:
    now = timezone.now()
    if heard := [_heard.pop() for _ in range(len(_heard))]:
        members = Member.objects.filter(user__in=heard)
        noted = _update_unless_locked(members, seen_at=now)
        _heard.update(members.exclude(pk__in=noted).values_list("user", flat=True))  # next time
    # A time ahead was stored before the machine's clock was set back.
    lately = {"seen_at__range": (now - SILENCE, now + SILENCE)}
    gone = Member.objects.filter(is_away=False).exclude(**lately).exclude(user__in=heard)
    back = Member.objects.filter(is_away=True, user__in=heard)
    for members, is_away in ((gone, True), (back, False)):
        for room_id in set(members.values_list("room", flat=True)):
            if _update_unless_locked(members.filter(room=room_id), is_away=is_away):
                tell_pages(room_id)


def excuse_silence() -> None:
    """After an outage, everyone who was there gets time to be heard again."""
    _update_unless_locked(Member.objects.filter(is_away=False), seen_at=timezone.now())


@transaction.atomic
def _update_unless_locked(members: QuerySet[Member], **fields: object) -> list[int]:
    """Returns those updated. To wait for a room that is changing its members could deadlock."""
    free = list(members.select_for_update(skip_locked=True).values_list("pk", flat=True))
    Member.objects.filter(pk__in=free).update(**fields)
    return free
