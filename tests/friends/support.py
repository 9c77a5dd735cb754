from datetime import timedelta

from django.utils import timezone

from games.friends.models import Place
from games.tables.models import Presence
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
    Presence.objects.filter(user=user).update(away_since=long_ago)
    Place.objects.update(arrived_at=long_ago - timedelta(seconds=1))  # all were there before


def seated(room):
    return [member.user for member in room.members.exclude(index=None).order_by("index")]
