"""What a kind of game allows. Each feature states its own, in a subclass of `Terms`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from accounts.models import User
from games.engine.dealing import Deal
from games.engine.state import State
from games.models import Actor, Game, GameKind, Seat

from .seeds import SealedSeed, ServerSeed

if TYPE_CHECKING:
    from .table import Table


class NextStep(NamedTuple):
    """What the result panel offers: a template, and what it needs."""

    template: str
    url: str
    seed: SealedSeed | None = None


class Terms(ABC):
    _by_kind: ClassVar[dict[str, type["Terms"]]] = {}

    is_scored: ClassVar[bool] = False
    # Other people wait on each turn, so the game has deadlines, and goes on with no page open.
    others_wait: ClassVar[bool] = False
    has_aids: ClassVar[bool] = True  # hints and autopilot
    extras: ClassVar[str] = ""  # a template that adds controls to the table

    def __init__(self, game: Game) -> None:
        self.game = game

    def __init_subclass__(cls, kind: GameKind | None = None) -> None:
        if kind:
            Terms._by_kind[kind] = cls

    @staticmethod
    def of(game: Game) -> "Terms":
        return Terms._by_kind[game.kind](game)

    @staticmethod
    def kinds_that_others_wait_on() -> list[str]:
        return [kind for kind, terms in Terms._by_kind.items() if terms.others_wait]

    def title(self) -> str:
        return str(self.game.get_kind_display())

    def links(self) -> Mapping[str, str]:
        """Addresses for the `extras` template."""
        return {}

    # The deal

    def redeal(self, table: "Table") -> Deal | None:
        """What is dealt when all three pass. With none, the game is over."""
        if table.shuffle is None:
            return None
        return replace(table.shuffle, redeals=table.redeals + 1).deal(self.game.rules)

    # The stakes

    def lock(self) -> None:  # noqa: B027 (most kinds have nothing to lock)
        """Takes the lock that `settle` needs before the log is written to, against deadlocks."""

    def settle(self, state: State) -> None:  # noqa: B027 (most kinds have nothing at stake)
        """Runs in the transaction that ends the game."""

    # The clock

    def heard_from(self, user_id: int) -> None:  # noqa: B027 (alone, presence doesn't matter)
        """A page of this game has shown a sign of life."""

    def absences(self) -> Mapping[int, datetime]:
        """The users who are away, and when each was last seen."""
        return {}

    # Leaving

    def cost_of_leaving(self, state: State, seat: int) -> int:
        return 0

    def leaving_warning(self) -> str:
        """What a player must confirm before leaving, besides any cost."""
        return ""

    @abstractmethod
    def leave(self, user: User, actor: Actor = Actor.PLAYER, cost: int | None = None) -> None:
        """`cost` is what the player was shown. Raises CostChangedError if it is now another."""

    # Who may see it

    def may_watch(self, user: User) -> bool:
        """Whether someone without a seat may follow the game."""
        return False

    def invitation(self) -> str | None:
        """Where the table's address leads anyone else."""
        return None

    def may_review(self, user: User | None, seat: Seat | None) -> bool:
        """Whether someone may see every card, once the game is over."""
        return bool(seat or self.game.is_shared or (user and user.has_perm("games.view_game")))

    # What comes next

    @abstractmethod
    def next_step(self, seed: ServerSeed) -> NextStep: ...
