"""Holds a game as it stood at one ply. An old copy is safe: its next move is simply refused."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import prefetch_related_objects

from games.engine.dealing import Shuffle
from games.engine.state import State
from games.engine.view import View
from games.models import DEALING_VERBS, Action, Game, Seat

from .kinds import Kind, kind_of
from .log import replay
from .occupants import Occupant, occupants_of, with_status


@dataclass(frozen=True)
class Table:
    game: Game
    seats: tuple[Seat, ...]
    state: State
    ply: int  # the number that the next action will take
    redeals: int
    moved_at: datetime

    @classmethod
    def load(cls, game_id: int) -> "Table":
        # The log first: what is read after it is then at least as new.
        actions = list(Action.objects.filter(game=game_id))
        seats = seats_of(game_id)
        return cls.from_log(seats[0].game, seats, actions)

    @classmethod
    def from_log(cls, game: Game, seats: tuple[Seat, ...], actions: list[Action]) -> "Table":
        *_, (last, state) = replay(game, actions)
        redeals = sum(action.verb in DEALING_VERBS for action in actions) - 1
        return cls(game, seats, state, len(actions), redeals, last.at)

    def after(self, state: State, moved_at: datetime) -> "Table":
        """Return the table one move later."""
        return Table(self.game, self.seats, state, self.ply + 1, self.redeals, moved_at)

    @staticmethod
    def group_of(game_id: int) -> str:
        return f"game.{game_id}"

    @property
    def group(self) -> str:
        """Return the name of the group to which this game's events are sent."""
        return self.group_of(self.game.pk)

    @property
    def kind(self) -> Kind:
        return kind_of(self.game)

    @property
    def shuffle(self) -> Shuffle | None:
        """Return the seeds of the present deal, which are secret until the game is over."""
        if self.game.server_seed is None:
            return None
        return Shuffle(self.game.server_seed, tuple(self.game.client_seeds), self.redeals)

    @property
    def occupants(self) -> list[Occupant]:
        is_multiplayer, is_over = self.kind.multiplayer, self.state.turn is None
        dealt_to = occupants_of(self.seats, self.game.tier)
        occupants = [
            with_status(occupant, seat, is_multiplayer=is_multiplayer, is_over=is_over)
            for occupant, seat in zip(dealt_to, self.seats, strict=True)
        ]
        for index in self.kind.access.followers(self.game).values():
            occupants[index] = occupants[index]._replace(is_followed=not is_over)
        return occupants

    def followed_by(self, user_id: int) -> int | None:
        """Return the seat whose hand a spectator is shown, if any."""
        return self.kind.access.followers(self.game).get(user_id)

    def view(self, seat: int | None) -> View:
        return View.of(self.state, seat)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)


def seats_of(game_id: int) -> tuple[Seat, ...]:
    """Return a game's seats, with every row that drawing the table reads."""
    related = "game", "user__player", "user__presence"
    seats = tuple(Seat.objects.filter(game=game_id).select_related(*related))
    game = seats[0].game
    for seat in seats:
        seat.game = game  # one copy, where the query made three
    prefetch_related_objects([game], *kind_of(game).related)
    return seats
