"""Gives each person at a friends' table a `Place`, since a name proves nothing."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import look_alike
from ddzsite.common.refusals import RefusalError
from games.groups.forms import settle_profile
from games.groups.old_places import withdraw
from games.models import Outcome, Seat
from games.tables.presence import mark_present

from .models import Member, Place, Room, Standing
from .rooms import room_group


def places_in_use(room: Room) -> QuerySet[Place]:
    """Return the places of the room's members, and of those who have played its latest match."""
    played = Standing.objects.filter(match__in=room.matches.order_by("-pk")[:1]).values("place")
    playing = Seat.objects.filter(game__room=room, game__outcome=Outcome.UNDER_WAY).values("place")
    is_in_use = Q(member__isnull=False) | Q(pk__in=played) | Q(pk__in=playing)
    return room.places.filter(is_in_use).order_by("pk")


def vacated_places(room: Room) -> QuerySet[Place]:
    """Return the places that may be asked for: those whose owner is offline or has left."""
    is_absent = Q(member=None) | Q(user__presence__away_since__isnull=False)
    return places_in_use(room).filter(is_absent).exclude(nickname="")


def require_own_name(room: Room, newcomer: Member) -> None:
    """Refuse a name that the room already knows as someone else's."""
    for place in places_in_use(room).exclude(user=newcomer.user):
        if look_alike(place.nickname, newcomer.nickname):
            message = _("Someone at this table already has that name.")
            if vacated_places(room).contains(place):
                message = _(
                    "That name is taken at this table. If it is yours, ask for your old place."
                )
            raise RefusalError(message)


def admit(room: Room, newcomer: Member) -> None:
    """Save a new member, in the place that they last had in this room or else in a new one."""
    taken = [place.portrait for place in places_in_use(room)]
    newcomer.portrait = settle_profile(newcomer.user, newcomer.nickname, newcomer.portrait, taken)
    place = latest_place(newcomer.user, room) or Place(room=room, user=newcomer.user)
    place.nickname, place.portrait = newcomer.nickname, newcomer.portrait
    place.entered_at, place.left_at, place.was_removed = timezone.now(), None, False
    place.save()
    newcomer.room, newcomer.place = room, place
    newcomer.save()
    mark_present(newcomer.user_id)
    withdraw(room_group(room.pk), newcomer.user)


def latest_place(user: User, room: Room | None = None) -> Place | None:
    """Return the place that the user entered last, in this room or else in any."""
    return (user.places.filter(room=room) if room else user.places).order_by("entered_at").last()
