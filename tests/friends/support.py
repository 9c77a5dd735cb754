from datetime import timedelta

from django.utils import timezone

from games.friends.models import Member
from tests.support.games import SEED, signed_in

HTMX = {"HX-Request": "true"}


def post(client, room, action, seed=SEED, **form):
    room.refresh_from_db()
    return client.post(f"/t/{room.slug}/{action}/", {"ticket": room.ticket, "seed": seed, **form})


def seen_by(user, room):
    """What the room's panel is drawn from, for this member."""
    return signed_in(user).get(f"/t/{room.slug}/people/").context


def vanish(user, seconds=60):
    long_ago = timezone.now() - timedelta(seconds=seconds)
    Member.objects.filter(user=user).update(is_away=True, seen_at=long_ago)


def seated(room):
    return [member.user for member in room.members.exclude(index=None).order_by("index")]
