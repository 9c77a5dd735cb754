"""What a kind of game allows. Each feature states its own, in a subclass of `Terms`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from django.utils.crypto import salted_hmac

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games import workers
from games.bots.bot import Level
from games.engine.dealing import Deal
from games.engine.state import State
from games.engine.view import View
from games.models import Actor, Game, GameKind, Seat

from .seeds import SealedSeed, ServerSeed

if TYPE_CHECKING:
    from .table import Table


class NextStep(NamedTuple):
    """What the result panel offers: a template, and what it needs."""

    template: str
    url: str
    seed: SealedSeed | None = None
    label: str = ""


class Terms(ABC):
    _by_kind: ClassVar[dict[str, type["Terms"]]] = {}

    is_scored: ClassVar[bool] = False
    # Other people wait on each turn, so the game has deadlines, and goes on with no page open.
    others_wait: ClassVar[bool] = False
    has_aids: ClassVar[bool] = True  # hints and autopilot
    is_listed: ClassVar[bool] = True  # in its player's history, with a replay and a record
    # When a bot fails, the planner moves for it. Otherwise the game waits for the bot.
    allows_fallback: ClassVar[bool] = True
    least_pause: ClassVar[float] = 0  # seconds before a bot's move, at any pace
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

    @staticmethod
    def listed_kinds() -> list[str]:
        return [kind for kind, terms in Terms._by_kind.items() if terms.is_listed]

    def kind_name(self) -> str:
        """Return what a list of games calls this one's kind."""
        return str(self.game.get_kind_display())

    def title(self) -> str:
        return self.kind_name()

    def links(self) -> Mapping[str, str]:
        """Addresses for the `extras` template."""
        return {}

    def task(self) -> str:
        """What the player is to do, in a few words for the `extras` template."""
        return ""

    # The deal

    def redeal(self, table: "Table") -> Deal | None:
        """What is dealt when all three pass. With none, the game is over."""
        if table.shuffle is None:
            return None
        return replace(table.shuffle, redeals=table.redeals + 1).deal(self.game.rules)

    # The bots

    def seed(self, table: "Table") -> bytes:
        """The same in every process, yet nobody without the secret key can predict it."""
        return salted_hmac("move", f"{self.game.slug} {table.ply}", algorithm="sha256").digest()

    async def ask_bot(self, view: View, level: Level, seed: bytes) -> workers.Answer:
        return await workers.choose(level, view.position, seed=seed)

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

    def leaving_warning(self, table: "Table", seat: int | None) -> str:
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
        """Whether someone may see every card, once the game is over. Raises any embargo."""
        is_open = self.game.is_shared or bool(user and user.has_perm("games.view_game"))
        if is_open and not seat and (refusal := self.embargo(user)):
            raise refusal
        return self.is_listed and (is_open or bool(seat))

    def embargo(self, user: User | None) -> RefusalError | None:
        """Why someone may not yet see any of its cards, though it be shared or they an admin."""
        return None

    # What comes next

    @abstractmethod
    def next_step(self, seed: ServerSeed) -> NextStep: ...
