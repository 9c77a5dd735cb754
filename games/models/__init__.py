from .choices import BASES, BiddingMode, Pace, Portrait, Tier
from .coach import BookEntry, RatedGame, Review, Story
from .daily import DailyAnswer, DailyDeal, DailyFriend, DailyTry
from .friends import (
    ChatLine,
    Clock,
    Match,
    MatchLength,
    Member,
    Place,
    PlaceRequest,
    Removal,
    Room,
    Rotation,
)
from .games import DEALING_VERBS, Action, Actor, Game, GameKind, Outcome, Seat, Verb
from .players import STARTING_SCORE, LedgerEntry, Player
from .puzzles import PuzzleProgress

__all__ = [
    "BASES",
    "DEALING_VERBS",
    "STARTING_SCORE",
    "Action",
    "Actor",
    "BiddingMode",
    "BookEntry",
    "ChatLine",
    "Clock",
    "DailyAnswer",
    "DailyDeal",
    "DailyFriend",
    "DailyTry",
    "Game",
    "GameKind",
    "LedgerEntry",
    "Match",
    "MatchLength",
    "Member",
    "Outcome",
    "Pace",
    "Place",
    "PlaceRequest",
    "Player",
    "Portrait",
    "PuzzleProgress",
    "RatedGame",
    "Removal",
    "Review",
    "Room",
    "Rotation",
    "Seat",
    "Story",
    "Tier",
    "Verb",
]
