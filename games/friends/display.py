"""Draws a room's panels for one member or visitor, from a state that is loaded once for all."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Prefetch
from django.template.loader import render_to_string
from django.utils import timezone

from ddzsite.common.panels import seconds_until_next
from ddzsite.common.refusals import RedirectError
from games.engine.cards import SEATS
from games.groups.display import SharedHtml
from games.models import Seat

from . import chat, dealing, membership, returning, seating
from .following import Hands
from .forms import HostForm
from .models import Member, Room
from .rooms import next_seed
from .scoreboard import ranking


class Person(NamedTuple):
    """A member, as everyone sees them."""

    id: int
    name: str
    portrait: str
    is_host: bool
    is_seated: bool
    is_ready: bool
    is_away: bool
    place_in_queue: int  # from 1; 0 is not in it
    total: int
    follows: str  # the name of who shows them their hand


class RoomState:
    """Holds everything that a room's panels show, so that drawing them makes no query."""

    def __init__(self, room_id: int) -> None:
        self.loaded_at = timezone.now()
        self.room = room = Room.objects.prefetch_related("members").get(pk=room_id)
        self.members = {member.user_id: member for member in room.members.all()}
        self.host = room.host()
        self.match = room.matches.order_by("pk").last()
        self.standings = [one for _rank, one in ranking(self.match)] if self.match else []
        people = Prefetch("seats", Seat.objects.filter(bot=""))
        games = list(room.games.order_by("-pk").prefetch_related(people)[:2])
        self.under_way = next((game for game in games if not game.is_over), None)
        self.players = {game.slug: {seat.user_id for seat in game.seats.all()} for game in games}
        self.hands = Hands(self.under_way)
        self.lines = chat.recent_lines(room)[-3:]
        self.old_places = returning.RoomPlaces(room)
        self._shared = SharedHtml()
        # Each user's latest place comes last, and so stays.
        self.places = {
            place.user_id: place for place in room.places.order_by("entered_at") if place.user_id
        }

    @cached_property
    def people(self) -> dict[Member | None, Person]:
        places_in_queue = {one: n for n, one in enumerate(seating.queue(self.room), 1)}
        totals = {standing.place_id: standing.total for standing in self.standings}
        return {
            one: Person(
                id=one.pk,
                name=one.nickname,
                portrait=one.portrait,
                is_host=one.is_host,
                is_seated=one.is_seated,
                is_ready=bool(one.seed),
                is_away=one.is_away,
                place_in_queue=places_in_queue.get(one, 0),
                total=totals.get(one.place_id, 0),
                follows=str(self.followed_by(one) or ""),
            )
            for one in self.members.values()
        }

    def followed_by(self, member: Member) -> Member | None:
        """Return who shows a member their hand."""
        player = next((one for one in self.members.values() if one.pk == member.follows_id), None)
        return player if player and self.hands.may_show(player, member) else None

    def others_html(self) -> str:
        """Return the list of all without a seat. It is long, so it is drawn once a language."""
        return self._shared.render("friends/others.html", self._others_context)

    def _others_context(self) -> dict[str, Any]:
        present = {member.place_id for member in self.members.values()}
        return {
            "room": self.room,
            "spectators": [one for one in self.people.values() if not one.is_seated],
            # With these, the totals on show always add up to zero.
            "standings": [one for one in self.standings if one.place_id not in present],
        }

    def seconds_valid(self) -> float:
        """Return how long it is until time alone changes a panel."""
        return seconds_until_next(self._timed_changes(), self.loaded_at)

    def _timed_changes(self) -> Iterator[datetime]:
        for member in self.members.values():
            if member.seed:
                yield member.ready_at + dealing.patience()
            if member.is_away and member.is_seated:
                yield member.last_seen + seating.HOST_MAY_FREE_AFTER
                yield member.last_seen + seating.SEAT_KEPT_FOR
        yield from (line.at + chat.SHOWN_FOR for line in self.lines)
        yield from self.old_places.timed_changes()
        if any(map(membership.why_kept_out, self.places.values())):  # it counts minutes down
            yield self.loaded_at + timedelta(seconds=20)


def draw_panel(state: RoomState, user_id: int | None, panel: str, subject: str = "") -> str:
    """Return the HTML of a panel, or raise RedirectError if its page no longer suits the user."""
    member, game = state.members.get(user_id or 0), state.under_way
    is_dealt_in = game is not None and user_id in state.players[game.slug]
    context = room_context(state, user_id)
    match panel:
        case "waiting" | "managing" if member and game:  # to play, or else to watch
            raise RedirectError(game.get_absolute_url())
        case "waiting" | "managing" | "people" | "showing" if member:
            pass
        case "ways_in" if state.room.is_open and not member:
            pass
        case "next_deal" if subject:
            # Someone who played, and has asked for neither a deal nor a seat, keeps the result.
            stays = member and not member.queued_at and user_id in state.players.get(subject, ())
            if member and game and (is_dealt_in or not stays):
                raise RedirectError(game.get_absolute_url())
            played = state.players.get(subject, state.members)
            just_seated = [one.pk for one in state.members.values() if one.user_id not in played]
            context |= {"slug": subject, "just_seated": just_seated}
        case "room_notice":  # the room's own pages show how the deals stand
            context |= {"is_dealt_in": is_dealt_in, "is_elsewhere": member and subject != "room"}
        case _:
            raise RedirectError(state.room.get_absolute_url())
    return render_to_string(f"friends/{panel}.html", context).strip()  # an empty one is hidden


def room_context(state: RoomState, user_id: int | None) -> dict[str, Any]:
    """Return what the room's templates show to a user, or to a visitor who is none."""
    room, people, member = state.room, state.people, state.members.get(user_id or 0)
    seated = {one.index: one for one in state.members.values() if one.is_seated}
    seats = [people.get(seated.get(index)) for index in SEATS]
    own_seat = (member and member.index) or 0
    unready = [one for one in seated.values() if not one.seed and one != member]
    wait = dealing.seconds_until_may_start(member, state.host) if member else None
    place = state.places.get(user_id or 0)
    return {
        "room": room,
        "match": state.match,
        "host_form": HostForm(instance=room) if member and member == state.host else None,
        "seed": next_seed(room).sealed,
        "me": people.get(member),
        "host": people.get(state.host),
        "absent_host": next((one for one in people.values() if one.is_host and one.is_away), None),
        "people": people.values(),
        "seats": seats,
        "seats_from_mine": seats[own_seat:] + seats[:own_seat],
        "others_html": state.others_html,
        "has_free_seat": len(seated) < len(SEATS),
        "gone": [one for one in seated.values() if seating.has_gone(one)],
        "seats_to_free": [
            one
            for one in seated.values()
            if member and seating.may_free_seat(member, one, state.host)
        ],
        "may_be_shown": [
            (one, one.follows_id == member.pk)
            for one in state.members.values()
            if member and state.hands.may_show(member, one)
        ],
        "unready": [one.nickname for one in unready],
        "unready_are_here": any(not one.is_away for one in unready),
        "anyone_is_ready": any(one.seed for one in seated.values()),
        "has_players": len(unready) < len(seated),
        "may_start": wait == 0,
        "wait": ceil(wait or 0),
        "table_url": state.under_way and state.under_way.get_absolute_url(),
        "lines": [(chat.worded(one), one.key in chat.EVENTS) for one in state.lines],
        "place": place,
        "kept_out": membership.why_kept_out(place),
        **state.old_places.context(user_id),
    }
