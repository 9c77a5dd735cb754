"""Defines a kind of game, and the parts that it is put together from.

Each part's defaults suit one person against bots. A feature subclasses the parts in which its kind
differs, and registers the kind in its `feature.py`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from django.db.models import Prefetch, QuerySet
from django.utils.crypto import salted_hmac

from accounts.models import User
from ddzsite.common.refusals import RefusalError
from games import workers
from games.bots.bot import Level
from games.engine.moves import Choice, Move
from games.engine.state import State
from games.engine.view import View
from games.models import Game, GameKind, Seat


class NextStep(NamedTuple):
    """The result panel ends with this template, which offers what to do next."""

    template: str
    url: str = ""
    label: str = ""


class Screen:
    """Says what the table's page shows for a kind of game."""

    has_aids = True  # hints and autopilot
    extras = ""  # a template that adds controls to the table

    def kind_name(self, game: Game) -> str:
        """Return what a list of games calls this one's kind."""
        return str(GameKind(game.kind).label)

    def title(self, game: Game) -> str:
        return self.kind_name(game)

    def extras_context(self, game: Game) -> Mapping[str, object]:
        """Return what the `extras` template needs. It must hold nothing secret."""
        return {}

    def next_step(self, game: Game) -> NextStep | None:
        """Return what the result offers the player to do next."""
        return None

    def series(self, game: Game) -> QuerySet[Game]:
        """Return the games that this one's page can go on to, without being loaded anew."""
        return Game.objects.none()

    def way_back(self, game: Game, user: User) -> str | None:
        """Return the address of the table that a replay leads back to, in place of the lobby."""
        return None


class Bots:
    """Says who answers for the bots, and how."""

    allows_fallback = True  # `novice` moves for a bot that fails; otherwise the game waits
    least_pause: float = 0  # seconds before a bot's move, at any pace

    def seed(self, game: Game, state: State, ply: int) -> bytes:
        """Return a seed that every process agrees on, and that takes the secret key to predict."""
        return salted_hmac("move", f"{game.slug} {ply}", algorithm="sha256").digest()

    async def choose(self, game: Game, view: View, level: Level, seed: bytes) -> workers.Answer:
        return await workers.choose(level, view.position, seed=seed)


class Leaving:
    """Says what it means when a player leaves. By default the game pauses until they return."""

    def cost(self, state: State, seat: int) -> int:
        return 0

    def warning(self, state: State, seats: Sequence[Seat], seat: int | None) -> str:
        """Return what a player must confirm before leaving, besides any cost."""
        return ""

    def leave(self, game: Game, user: User, cost: int) -> None:
        """Let a player go. Raise CostChangedError if the `cost` that they were shown is stale."""


class Access:
    """Says who may see a game, while it is played and afterwards."""

    is_listed = True  # in its player's history, with a replay and a record
    is_sharing_a_choice = True  # its players can turn its link on and off

    def may_watch(self, game: Game, user: User) -> bool:
        """Return whether someone without a seat may follow the game as a spectator."""
        return False

    def followers(self, game: Game) -> Mapping[int, int]:
        """Return the seat whose hand each spectator is shown, by user id, without a query."""
        return {}

    def invitation(self, game: Game) -> str | None:
        """Return where the table's address leads someone who may neither play nor watch."""
        return None

    def may_review(self, game: Game, user: User | None, seat: Seat | None) -> bool:
        """Return whether someone may see every card of the finished game. Raise any embargo."""
        is_open = game.is_shared or bool(user and user.has_perm("games.view_game"))
        if is_open and not seat and (refusal := self.embargo(game, user)):
            raise refusal
        return self.is_listed and (is_open or bool(seat))

    def embargo(self, game: Game, user: User | None) -> RefusalError | None:
        """Return why someone may not see the cards yet, even as an admin or by a shared link."""
        return None


class Unlisted(Access):
    is_listed = False


class Teacher(Protocol):
    """A lesson has a teacher, who tells the player which move to make, and allows no other."""

    def instruction(self, game: Game, state: State) -> str: ...

    def expected(self, game: Game, state: State) -> Choice: ...

    def objection(self, game: Game, state: State, move: Move) -> str:
        """Return why the player, whose turn it is, should not make this move. Empty allows it."""


@dataclass(frozen=True, kw_only=True)
class Kind:
    screen: Screen = field(default_factory=Screen)
    bots: Bots = field(default_factory=Bots)
    leaving: Leaving = field(default_factory=Leaving)
    access: Access = field(default_factory=Access)
    multiplayer: bool = False  # people wait on each other: it has deadlines, and needs no client
    # Locks what the game's end will change. It precedes the log's write, against deadlocks.
    lock: Callable[[Game], object] | None = None
    teacher: Teacher | None = None
    is_scored: bool = False
    related: tuple["str | Prefetch[str]", ...] = ()  # to prefetch, as drawing may not query


KINDS: dict[str, Kind] = {}  # those of the installed features, by `GameKind`
_NOT_INSTALLED = Kind(access=Unlisted())


def kind_of(game: Game) -> Kind:
    return KINDS.get(game.kind, _NOT_INSTALLED)


def listed_kinds() -> list[str]:
    return [name for name, kind in KINDS.items() if kind.access.is_listed]


def multiplayer_kinds() -> list[str]:
    return [name for name, kind in KINDS.items() if kind.multiplayer]


def is_newcomer(user: User | None) -> bool:
    """Return whether someone has yet to finish a whole game. Lessons and puzzles are none."""
    seats = Seat.objects.filter(user=user, game__kind__in=listed_kinds())
    return user is None or not seats.filter(game__landlord__isnull=False).exists()
