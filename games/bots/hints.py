"""List the plays that 提示 offers."""

from random import Random

from games.engine.plays import Kind, Play
from games.engine.position import PlayPosition

from .bot import FULL_EFFORT, Level
from .levels import load_bot
from .planner import Harm, Option, ranked_options

_ORDER = (Harm.NONE, Harm.SPLITS_GROUP, Harm.SPENDS_BOMB, Harm.SPLITS_BOMB)


def hints(position: PlayPosition) -> list[Play]:
    """Return `regular`'s choice, which may be a pass, and then other plays, least harmful first."""
    advice = load_bot(Level.REGULAR).play(position, Random(0), FULL_EFFORT)
    others = sorted(ranked_options(position), key=_harmfulness)
    return [advice, *(option.play for option in others if option.play != advice)]


def _harmfulness(option: Option) -> tuple[int, bool]:
    return _ORDER.index(option.harm), option.play.kind is Kind.ROCKET
