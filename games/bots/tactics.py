"""What can be known for certain from the cards that a seat has seen."""

from functools import cache

from games.engine.cards import Ranks, without
from games.engine.plays import PASS, PLAYS, Kind, Play, legal_plays
from games.engine.position import PlayPosition


class Threats:
    """The plays that an opponent could hold, however the unseen cards lie."""

    def __init__(self, position: PlayPosition) -> None:
        self.unseen = position.unseen
        self.longest = max(map(position.cards_left, position.opponents))
        self._verdicts: dict[tuple[Kind, Ranks], bool] = {}

    def can_beat(self, play: Play) -> bool:
        key = play.kind, play.body
        if key not in self._verdicts:
            answers = legal_plays(self.unseen, play)[1:]
            self._verdicts[key] = any(len(answer.ranks) <= self.longest for answer in answers)
        return self._verdicts[key]


def sure_starts(position: PlayPosition) -> list[Play]:
    """The plays that begin a certain run-out: all unbeatable, but for the very last."""
    threats = Threats(position)

    def keeps_winning(hand: Ranks, play: Play) -> bool:
        rest = without(hand, play.ranks)
        return not rest or (not threats.can_beat(play) and runs_out(rest))

    @cache
    def runs_out(hand: Ranks) -> bool:
        return hand in PLAYS or any(keeps_winning(hand, play) for play in legal_plays(hand))

    plays = position.legal_plays()
    return [play for play in plays if play is not PASS and keeps_winning(position.hand, play)]
