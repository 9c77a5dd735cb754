from .choices import BASES, BiddingMode, Pace, Portrait, Tier
from .coach import BookEntry, RatedGame, Review, Story
from .friends import ChatLine, Clock, Match, MatchLength, Member, Room, Rotation
from .games import Action, Actor, Game, GameKind, Outcome, Seat, Verb
from .players import STARTING_SCORE, LedgerEntry, Player

__all__ = [
    "BASES",
    "STARTING_SCORE",
    "Action",
    "Actor",
    "BiddingMode",
    "BookEntry",
    "ChatLine",
    "Clock",
    "Game",
    "GameKind",
    "LedgerEntry",
    "Match",
    "MatchLength",
    "Member",
    "Outcome",
    "Pace",
    "Player",
    "Portrait",
    "RatedGame",
    "Review",
    "Room",
    "Rotation",
    "Seat",
    "Story",
    "Tier",
    "Verb",
]
