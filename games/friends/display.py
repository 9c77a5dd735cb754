"""Works out what one member, or a visitor, is shown of a friends' room."""

from hashlib import sha256
from math import ceil
from typing import Any, NamedTuple

from django.db.models import prefetch_related_objects

from accounts.models import User
from games.engine.cards import SEATS

from . import chat, places, returning, seating
from .dealing import seconds_until_may_start
from .membership import why_kept_out
from .models import Member, Room
from .rooms import game_under_way, next_seed
from .scoreboard import Scoreboard


class Person(NamedTuple):
    id: int
    name: str
    portrait: str
    is_me: bool
    is_host: bool
    is_seated: bool
    is_ready: bool
    is_away: bool
    has_gone: bool
    seat_may_be_freed: bool  # by the member who is looking
    place_in_queue: int  # from 1; 0 is not in it
    total: int


def room_context(room: Room, member: Member | None, **extra: object) -> dict[str, Any]:
    """Return what a room's panels show, with a `version` that changes whenever any of it does."""
    prefetch_related_objects([room], "members")  # the host, the queue and the tallies read them
    members, host = list(room.members.all()), room.host()
    queue, match = seating.queue(room), room.matches.order_by("pk").last()
    board = Scoreboard(match) if match else None
    people = {
        one: Person(
            id=one.pk,
            name=one.nickname,
            portrait=one.portrait,
            is_me=one == member,
            is_host=one.is_host,
            is_seated=one.is_seated,
            is_ready=bool(one.seed),
            is_away=one.is_away,
            has_gone=seating.has_gone(one),
            seat_may_be_freed=bool(member and seating.may_free_seat(member, one, host)),
            place_in_queue=queue.index(one) + 1 if one in queue else 0,
            total=board.total_of(one.place_id) if board else 0,
        )
        for one in members
    }
    by_index = {one.index: person for one, person in people.items()}
    seated = [person for person in people.values() if person.is_seated]
    own_seat = (member and member.index) or 0
    unready = [one for one in seated if not (one.is_ready or one.is_me)]
    present = {one.place_id for one in members}
    wait = seconds_until_may_start(member, host) if member else None
    game, played = game_under_way(room), len(board.deals) if board else 0
    context = {
        "room": room,
        "settings": (room.clock, room.rotation),
        "seed": next_seed(room).sealed,
        "me": people.get(member) if member else None,
        "host": people.get(host) if host else None,
        "absent_host": next((one for one in people.values() if one.is_host and one.is_away), None),
        "seats": [by_index.get(index) for index in SEATS],
        "seats_from_mine": [by_index.get((own_seat + index) % len(SEATS)) for index in SEATS],
        "spectators": [person for person in people.values() if not person.is_seated],
        "others": [person for person in people.values() if not person.is_me],
        "has_free_seat": len(seated) < len(SEATS),
        "gone": [person for person in seated if person.has_gone],
        "seats_to_free": [person for person in seated if person.seat_may_be_freed],
        "unready": [one.name for one in unready],
        "unready_are_here": any(not one.is_away for one in unready),
        "anyone_is_ready": any(one.is_ready for one in seated),
        "has_players": any(one.is_ready or one.is_me for one in seated),
        "may_start": wait == 0,
        "is_waiting": bool(wait),
        "table_url": game and game.get_absolute_url(),
        "match_url": match and played and match.get_absolute_url(),
        "played": played,
        "match_is_over": bool(match and match.is_complete),
        # With these, the totals on show always add up to zero.
        "other_totals": [
            (standing.name, standing.total)
            for standing in (board.standings if board else [])
            if standing.place_id not in present
        ],
        "lines": [
            (chat.worded(line.name, line.key), line.key in chat.EVENTS)
            for line in chat.recent_lines(room)[-3:]
        ],
    } | extra
    version = sha256(repr(context).encode()).hexdigest()[:12]
    return context | {"version": version, "wait": ceil(wait or 0)}


def visitor_context(room: Room, user: User | None) -> dict[str, Any]:
    """Return what the invitation shows, with the old places that the visitor may ask for."""
    vacated = list(places.vacated_places(room))
    request = returning.request_by(user, room) if user else None
    answerer = returning.answerer(room, request.place) if request else None
    return room_context(
        room,
        None,
        kept_out=why_kept_out(places.latest_place(user, room)) if user else "",
        # Whoever still has their own place gets it back by joining.
        old_places=[]
        if user and any(place.user_id == user.pk for place in vacated)
        else [(place.pk, place.nickname) for place in vacated],
        asked_for=request.place.nickname if request else "",
        is_refused=bool(request and request.is_refused),
        answerer=answerer.nickname if answerer else "",
    )


def question_for(member: Member) -> dict[str, object] | None:
    """Return the request for an old place that the member is to answer, ready for a template."""
    request = returning.request_to(member)
    return {"id": request.pk, "name": request.place.nickname} if request else None
