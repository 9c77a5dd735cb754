from .choices import BASES, BiddingMode, Tier
from .games import Action, Actor, Game, GameKind, Outcome, Review, Seat, Verb
from .players import STARTING_SCORE, LedgerEntry, Player
from .rooms import Member, Room

__all__ = [
    "BASES",
    "STARTING_SCORE",
    "Action",
    "Actor",
    "BiddingMode",
    "Game",
    "GameKind",
    "LedgerEntry",
    "Member",
    "Outcome",
    "Player",
    "Review",
    "Room",
    "Seat",
    "Tier",
    "Verb",
]
