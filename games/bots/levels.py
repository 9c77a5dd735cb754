"""Load the bot behind each level, and name its version."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, cast

from games.engine.dealing import Shuffle
from games.engine.moves import Bid
from games.engine.position import PlayPosition
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import View

from .bot import WEIGHTS, Bot, Level, as_move
from .novice import Novice

if TYPE_CHECKING:
    from .master import Master

# Raise a level's revision when a change to its code changes how it plays.
_REVISIONS = {Level.NOVICE: 3, Level.REGULAR: 7, Level.MASTER: 8}


def load_bot(level: Level, weights: Path = WEIGHTS) -> Bot:
    return _load_bot(level, weights)  # a cache would tell a default from the same path given


@cache
def _load_bot(level: Level, weights: Path) -> Bot:
    if level is Level.NOVICE:
        return Novice()
    # Imported late: NumPy and the compiler cost a second and 100 MB, which a web process saves.
    from .master import Master
    from .network import Network
    from .regular import Regular
    from .weights import Weights

    return (Master if level is Level.MASTER else Regular)(Network(Weights.read(weights)))


def load_master(weights: Path = WEIGHTS) -> "Master":
    return cast("Master", load_bot(Level.MASTER, weights))


@cache
def bot_version(level: Level, weights: Path = WEIGHTS) -> str:
    version = f"{level}-{_REVISIONS[level]}"
    if level is Level.NOVICE:
        return version
    return f"{version}+{sha256(weights.read_bytes()).hexdigest()[:8]}"


def warm_up() -> None:
    """Play one game, so that everything is compiled before a player waits for it."""
    from .fast.solver import solve
    from .positions import row_of

    rules = Rules(doubling=True, wild=True)
    state = State.start(Shuffle("warm-up", ()).deal(rules), rules)
    while (seat := state.turn) is not None:
        view = View.of(state, seat)
        choice = load_bot(Level.MASTER).choose(view.position, Random(0))
        state = state.apply(seat, as_move(choice if view.bottom else Bid(3), view, Random(0)))
    solve(row_of(cast(PlayPosition, view.position))[None], 1)  # the game may have had no use for it
