"""The bot behind each level."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from .bot import Bot, Level
from .novice import Novice

WEIGHTS = Path(__file__).with_name("weights.npz")
# Raise a level's revision when a change to its code changes how it plays.
_REVISIONS = {Level.NOVICE: 1, Level.REGULAR: 1, Level.MASTER: 1}


@cache
def load_bot(level: Level, weights: Path = WEIGHTS) -> Bot:
    if level is Level.NOVICE:
        return Novice()
    # Imported late: NumPy and the compiler cost a second and 100 MB, which a web process saves.
    from .master import Master
    from .network import Network
    from .regular import Regular

    return (Master if level is Level.MASTER else Regular)(Network(weights))


@cache
def bot_version(level: Level) -> str:
    version = f"{level}-{_REVISIONS[level]}"
    if level is Level.NOVICE:
        return version
    return f"{version}+{sha256(WEIGHTS.read_bytes()).hexdigest()[:8]}"
