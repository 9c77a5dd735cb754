"""Input fails in one of two ways: it can't be read, or the rules forbid it."""

from enum import StrEnum


class MalformedError(ValueError):
    """The text can't be read as cards, a request or a record."""


class Reason(StrEnum):
    """A reason says why a move is refused. Its value is for programs; pages word their own."""

    GAME_OVER = "the game is over"
    OUT_OF_TURN = "it is not this seat's turn"
    STILL_BIDDING = "the bidding is not over"
    BIDDING_OVER = "the bidding is over"
    BID_NOT_OPEN = "that bid is not open"
    STILL_DOUBLING = "the doubling is not over"
    FACTOR_NOT_OPEN = "that factor is not open"
    NO_TAKING_BACK = "there is nothing that can be taken back"
    NOT_HELD = "seat {seat} does not hold {card}"
    REPEATED_CARD = "{card} is played twice"
    MUST_LEAD = "the leader may not pass"
    NO_SUCH_PLAY = "these cards are no play"
    NEEDS_READING = "these cards need a reading, as in {example}"
    WRONG_READING = "these cards can't stand for {reading}"
    JOKERS_AS_KICKERS = "both jokers can't be kickers"
    RUN_TOO_HIGH = "a run can't hold a 2 or a joker"
    RUN_TOO_SHORT = "the run is too short"
    RUN_BROKEN = "the run has a gap"
    WRONG_KIND = "the play to beat is of another kind"
    WRONG_LENGTH = "the play to beat has {size} cards"
    TOO_LOW = "the play is not high enough"


class IllegalMoveError(ValueError):
    """The rules forbid a move. The error carries the reason, and the facts that explain it."""

    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason.format(**facts))
        self.reason = reason
        self.facts = facts
