"""A game as it stood at one ply. Holding an old one is safe: its next move is simply refused."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from games.engine.dealing import Shuffle
from games.engine.state import State
from games.engine.view import View
from games.models import DEALING_VERBS, Action, Game, Seat

from .kinds import Kind, kind_of
from .log import replay


@dataclass(frozen=True)
class Table:
    game: Game
    seats: tuple[Seat, ...]
    state: State
    ply: int  # the number that the next action will take
    redeals: int
    moved_at: datetime
    absences: Mapping[int, datetime] = field(default_factory=dict)  # by user: when last seen

    @classmethod
    def load(cls, game_id: int) -> "Table":
        # The log first: what is read after it is then at least as new.
        actions = list(Action.objects.filter(game=game_id))
        seats = seats_of(game_id)
        table = cls.from_log(seats[0].game, seats, actions)
        multiplayer = table.kind.multiplayer
        return replace(table, absences=multiplayer.absences(table.game)) if multiplayer else table

    @classmethod
    def from_log(cls, game: Game, seats: tuple[Seat, ...], actions: list[Action]) -> "Table":
        *_, (last, state) = replay(game, actions)
        redeals = sum(action.verb in DEALING_VERBS for action in actions) - 1
        return cls(game, seats, state, len(actions), redeals, last.at)

    def after(self, action: Action, state: State) -> "Table":
        return replace(self, state=state, ply=self.ply + 1, moved_at=action.at)

    @staticmethod
    def group_of(game_id: int) -> str:
        return f"game.{game_id}"

    @property
    def group(self) -> str:
        """The channel group that hears of its changes."""
        return self.group_of(self.game.pk)

    @property
    def kind(self) -> Kind:
        return kind_of(self.game)

    @property
    def shuffle(self) -> Shuffle | None:
        """Secret until the game is over."""
        if self.game.server_seed is None:
            return None
        return Shuffle(self.game.server_seed, tuple(self.game.client_seeds), self.redeals)

    def view(self, seat: int | None) -> View:
        return View.of(self.state, seat)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)

    def away_since(self, seat: Seat) -> datetime | None:
        return self.absences.get(seat.user_id) if seat.user_id and seat.is_person else None


def seats_of(game_id: int) -> tuple[Seat, ...]:
    return tuple(Seat.objects.filter(game=game_id).select_related("game", "user__player"))
