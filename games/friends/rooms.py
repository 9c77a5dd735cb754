"""Finds and locks rooms, and tells their pages of a change."""

import re
import unicodedata

from django.dispatch import Signal
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from ddzsite.common.broadcast import announce_on_commit
from ddzsite.common.refusals import RefusalError
from games.models import Game, Outcome
from games.tables.seeds import ServerSeed
from games.tables.table import Table

from .models import Member, Room

room_changed = Signal()  # sent with `room_id` whenever a room's people, seats or deals change
room_reopened = Signal()  # sent with `room_id` when its lone host opens a new table under its link


def room_by_link(text: str) -> Room | None:
    """Return the open room that a link names, whether it is given whole or only its last part."""
    typed = unicodedata.normalize("NFKC", text)
    link = re.search(r"/t/(\w+)", typed, re.ASCII)
    return Room.objects.filter(slug=_plain(link[1] if link else typed), is_open=True).first()


def room_by_code(text: str) -> Room | None:
    """Return the open room with a code, typed in any width and with any spaces or hyphens."""
    code = _plain(unicodedata.normalize("NFKC", text))
    return Room.objects.filter(code=code, is_open=True).first()


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text)).upper()


def member_of(user: User | None) -> Member | None:
    return Member.objects.filter(user=user).select_related("room").first() if user else None


def room_of(user: User | None) -> Room | None:
    return Room.objects.filter(members__user=user).first() if user else None


def game_under_way(room: Room) -> Game | None:
    return room.games.filter(outcome=Outcome.UNDER_WAY).first()


def next_seed(room: Room) -> ServerSeed:
    return ServerSeed(room.ticket, "friends")


def locked(room: Room) -> Room:
    """Lock and reread a room, and refuse a closed one. Every change to a room starts so."""
    room = Room.objects.select_for_update().get(pk=room.pk)
    if not room.is_open:
        link = reverse("lobby"), _("Back to the lobby")
        raise RefusalError(_("This table has closed."), link=link)
    return room


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def tell_pages(room_id: int, **event: object) -> None:
    """Send an event to a room's panels, and to its last two tables, as some still show a result."""
    announce_on_commit(room_group(room_id))
    if not event:
        room_changed.send(None, room_id=room_id)
    latest = Game.objects.filter(room=room_id).order_by("-pk").values_list("pk", flat=True)
    for game_id in latest[:2]:
        announce_on_commit(Table.group_of(game_id), **event)
