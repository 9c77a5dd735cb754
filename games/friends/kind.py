"""Defines the kind of game that is played at a friends' table. It touches no score."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.state import State
from games.models import Game, Seat
from games.tables.kinds import Access, Kind, Leaving, NextStep, Screen

from .chat import PHRASES
from .following import SHOWN_HANDS
from .membership import leave_room
from .models import Member, Room
from .rooms import room_of


def room_of_game(game: Game) -> Room:
    assert game.room
    return game.room


class FriendsScreen(Screen):
    extras = "friends/at_table.html"

    def extras_context(self, game: Game) -> Mapping[str, object]:
        return {"room": room_of_game(game), "phrases": PHRASES}

    def next_step(self, game: Game) -> NextStep:
        return NextStep(self.extras)

    def series(self, game: Game) -> QuerySet[Game]:
        return Game.objects.filter(room=game.room_id)

    def way_back(self, game: Game, user: User) -> str | None:
        room = room_of_game(game)
        return room.get_absolute_url() if room == room_of(user) else None


class LeavingTheRoom(Leaving):
    def warning(self, state: State, seats: Sequence[Seat], seat: int | None) -> str:
        if seat is None or state.turn is None:
            return _("You leave this friends' table.")
        if sum(one.is_person for one in seats) > 1:
            return _("You leave this friends' table, and a bot plays your cards.")
        if state.landlord is None:
            return _(
                "You leave this friends' table. Only bots are left in this deal, "
                "so it ends and doesn't count."
            )
        return _(
            "You leave this friends' table. Only bots are left in this deal, "
            "so it ends as a loss for your side."
        )

    def leave(self, game: Game, user: User, cost: int) -> None:
        leave_room(room_of_game(game), user)


class MembersAccess(Access):
    def may_watch(self, game: Game, user: User) -> bool:
        return Member.objects.filter(room=game.room_id, user=user).exists()

    def followers(self, game: Game) -> Mapping[int, int]:
        return {one.user_id: one.seat.index for one in getattr(game, "shown_hands", ())}

    def invitation(self, game: Game) -> str:
        # A record names its game, so the table's address must not lead to the room's.
        return reverse("private_table", args=[game.slug])

    def may_review(self, game: Game, user: User | None, seat: Seat | None) -> bool:
        return super().may_review(game, user, seat) or bool(user and self.may_watch(game, user))


FRIENDS = Kind(
    screen=FriendsScreen(),
    leaving=LeavingTheRoom(),
    access=MembersAccess(),
    multiplayer=True,
    related=(SHOWN_HANDS,),
    lock=lambda game: Room.objects.select_for_update().get(pk=room_of_game(game).pk),
)
