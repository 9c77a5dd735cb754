from .choices import BASES, BiddingMode, Pace, Portrait, Tier
from .games import DEALING_VERBS, Action, Actor, Game, GameKind, Outcome, Seat, SharedDeal, Verb
from .players import STARTING_SCORE, Player

__all__ = [
    "BASES",
    "DEALING_VERBS",
    "STARTING_SCORE",
    "Action",
    "Actor",
    "BiddingMode",
    "Game",
    "GameKind",
    "Outcome",
    "Pace",
    "Player",
    "Portrait",
    "Seat",
    "SharedDeal",
    "Tier",
    "Verb",
]
