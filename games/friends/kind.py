"""A deal at a friends' table: everyone adds to the shuffle, and no score is touched."""

from collections.abc import Mapping
from datetime import datetime

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.state import State
from games.models import Actor, GameKind, Seat
from games.tables.kinds import NextStep, Terms
from games.tables.seeds import ServerSeed
from games.tables.table import Table

from . import presence, seating
from .membership import carry_on, leave_room
from .models import Member, Room, Rotation


class FriendsTerms(Terms, kind=GameKind.FRIENDS):
    others_wait = True
    extras = "friends/at_table.html"

    @property
    def room(self) -> Room:
        assert self.game.room
        return self.game.room

    def links(self) -> Mapping[str, str]:
        return {name: reverse(name, args=[self.room.slug]) for name in ("people", "say")}

    def lock(self) -> None:
        self.game.room = Room.objects.select_for_update().get(pk=self.room.pk)

    def settle(self, state: State) -> None:
        if self.room.rotation == Rotation.LOSER and state.forfeit is None:
            seating.let_losers_give_way(self.room, self.game, state)
        seating.restart_waiting(self.room)  # for those who sat down during the deal
        carry_on(self.room)

    def heard_from(self, user_id: int) -> None:
        presence.heard_from(user_id)

    def absences(self) -> Mapping[int, datetime]:
        away = Member.objects.filter(room=self.game.room_id, is_away=True)
        return dict(away.values_list("user", "seen_at"))

    def leaving_warning(self, table: Table, seat: int | None) -> str:
        if seat is None or table.state.turn is None:
            return _("You leave this friends' table.")
        if sum(one.is_person for one in table.seats) > 1:
            return _("You leave this friends' table, and a bot plays your cards.")
        if table.state.landlord is None:
            return _(
                "You leave this friends' table. Only bots are left in this deal, "
                "so it ends and doesn't count."
            )
        return _(
            "You leave this friends' table. Only bots are left in this deal, "
            "so it ends as a loss for your side."
        )

    def leave(self, user: User, actor: Actor = Actor.PLAYER, cost: int | None = None) -> None:
        leave_room(self.room, user, actor)

    def may_watch(self, user: User) -> bool:
        return Member.objects.filter(room=self.game.room_id, user=user).exists()

    def invitation(self) -> str:
        # A record names its game, so the table's address must not lead to the room's.
        return reverse("private_table", args=[self.game.slug])

    def may_review(self, user: User | None, seat: Seat | None) -> bool:
        return super().may_review(user, seat) or bool(user and self.may_watch(user))

    def next_step(self, seed: ServerSeed) -> NextStep:
        return NextStep("friends/next.html", reverse("next_deal", args=[self.game.slug]))
