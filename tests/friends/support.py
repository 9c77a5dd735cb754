import re
from datetime import timedelta

from django.utils import timezone

from ddzsite.common.refusals import RedirectError
from games.friends.display import RoomState, draw_panel, room_context
from games.friends.models import Place
from games.tables.models import Presence
from tests.support.clients import Visitor
from tests.support.games import SEED, session_of


def post(client, room, action, seed=SEED, **form):
    room.refresh_from_db()
    return client.post(f"/t/{room.slug}/{action}/", {"ticket": room.ticket, "seed": seed, **form})


def post_to(server, user, room, action, **form):
    """Post as `post` does, but to a real server, which then tells the room's open pages."""
    room.refresh_from_db()
    browser = Visitor()
    browser.cookies["ddz_session"] = session_of(user)
    browser.request(server, "/help/")
    form |= {"ticket": room.ticket, "seed": SEED}
    return browser.request(server, f"/t/{room.slug}/{action}/", form)


def seen_by(user, room):
    """Return what the room's panels are drawn from, for this user."""
    return room_context(RoomState(room.pk), user.pk)


def panel(user, room, name, subject=""):
    """Return the HTML that a panel gets for this user, or the address that its page is sent to."""
    try:
        return draw_panel(RoomState(room.pk), user and user.pk, name, subject)
    except RedirectError as redirect:
        return str(redirect)


def result_panel(user, game):
    return panel(user, game.room, "next_deal", game.slug)


def seat_at(client, game):
    """Return the seat that the table's page gives a browser, or None for a spectator."""
    seat = re.search(r'data-seat="(\d?)"', client.get(game.get_absolute_url()).text)[1]
    return int(seat) if seat else None


def refresh(page):
    """Have a page's panels drawn again, after a change that its server has not heard of."""
    page.evaluate("htmx.trigger(document.body, 'panels:stale')")


def vanish(user, seconds=60):
    long_ago = timezone.now() - timedelta(seconds=seconds)
    Presence.objects.filter(user=user).update(away_since=long_ago)
    Place.objects.update(arrived_at=long_ago - timedelta(seconds=1))  # all were there before


def seated(room):
    return [member.user for member in room.members.exclude(index=None).order_by("index")]
