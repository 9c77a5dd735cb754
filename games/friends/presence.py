"""Who is there. A member is present while any of their pages shows signs of life."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Member

from .rooms import tell_pages

SILENCE = timedelta(seconds=7)  # pages are heard every 4 s or oftener
_heard: set[int] = set()  # users, since the last roll call


def heard_from(user_id: int) -> None:
    """It costs no query: one write a second serves a process's players and watchers."""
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
        Member.objects.filter(user__in=heard).update(seen_at=now)
    # A time ahead was stored before the machine's clock was set back.
    lately = {"seen_at__range": (now - SILENCE, now + SILENCE)}
    gone = Member.objects.filter(is_away=False).exclude(**lately)
    back = Member.objects.filter(is_away=True, user__in=heard)
    for members, is_away in ((gone, True), (back, False)):
        for room_id in set(members.values_list("room", flat=True)):
            with transaction.atomic():
                if members.filter(room=room_id).update(is_away=is_away):
                    tell_pages(room_id)


def excuse_silence() -> None:
    """After an outage, everyone who was there gets time to be heard again."""
    Member.objects.filter(is_away=False).update(seen_at=timezone.now())
