"""A game as it stood at one ply. Holding an old one is safe: its next move is simply refused."""

from dataclasses import dataclass, replace
from datetime import datetime

from games.engine.dealing import Shuffle
from games.engine.state import State
from games.engine.view import View
from games.models import Action, Game, Seat, Verb

from .log import replay


@dataclass(frozen=True)
class Table:
    game: Game
    seats: tuple[Seat, ...]
    state: State
    ply: int  # the number that the next action will take
    redeals: int
    moved_at: datetime
    # Of a friends' table, once the game is over:
    tally: tuple[int, ...] = ()
    ready: frozenset[int] = frozenset()  # the users who want another deal

    @classmethod
    def load(cls, game_id: int) -> "Table":
        # The log first: what is read after it is then at least as new.
        actions = list(Action.objects.filter(game=game_id))
        seats = _seats_of(game_id)
        return cls.from_log(seats[0].game, seats, actions)._tallied()

    @classmethod
    def from_log(cls, game: Game, seats: tuple[Seat, ...], actions: list[Action]) -> "Table":
        *_, (last, state) = replay(game, actions)
        redeals = sum(action.verb == Verb.DEAL for action in actions) - 1
        return cls(game, seats, state, len(actions), redeals, last.at)

    def after(self, action: Action, state: State) -> "Table":
        return Table(self.game, self.seats, state, self.ply + 1, self.redeals, action.at)

    def settled(self) -> "Table":
        """With what the end of the game has changed, which is everything but the log."""
        seats = _seats_of(self.game.pk)
        return replace(self, game=seats[0].game, seats=seats)._tallied()

    def _tallied(self) -> "Table":
        if not self.game.room or self.state.turn is not None:
            return self
        totals = self.game.room.tally()
        tally = tuple(totals[seat.index, seat.user_id] for seat in self.seats)
        ready = self.game.room.members.exclude(seed="").values_list("user", flat=True)
        return replace(self, tally=tally, ready=frozenset(ready))

    @staticmethod
    def group_of(game_id: int) -> str:
        return f"game.{game_id}"

    @property
    def group(self) -> str:
        """The channel group of its sockets."""
        return self.group_of(self.game.pk)

    @property
    def shuffle(self) -> Shuffle | None:
        """Secret until the game is over."""
        if self.game.server_seed is None:
            return None
        return Shuffle(self.game.server_seed, tuple(self.game.client_seeds), self.redeals)

    def view(self, seat: int) -> View:
        return View.of(self.state, seat)

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user_id == user_id), None)


def _seats_of(game_id: int) -> tuple[Seat, ...]:
    return tuple(Seat.objects.filter(game=game_id).select_related("game", "user__player"))
