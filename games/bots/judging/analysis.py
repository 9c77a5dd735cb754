"""Advise on a position: the play, the chances as a player is shown them, and the reasons.

The best of several noisy estimates is too high. So one sample of determinizations picks the advice,
and another gives the figures.
"""

from collections.abc import Sequence
from random import Random

from games.engine.cards import without
from games.engine.plays import Play
from games.engine.position import PlayPosition

from ..bot import FULL_EFFORT
from ..certainty import wins_for_certain
from ..master import Master
from ..novice import Novice
from .chances import ChanceEstimator, Chances, Trial, calibrated, narrowed
from .hinges import Gains, hinge
from .reads import possible_reads
from .reasons import Reason, Why, explain
from .results import Analysis
from .sureness import gives_up_a_double, solved_wins

FAVOURITES, RIVALS = 3, 2  # the policy's plays that are tried, and the other plays that are shown
PICKING_DEALS, MEASURING_DEALS = 64, 192
HEAD_START = 0.06  # in utility, for `master`'s play, which has been through a search already
NOTICEABLE = 3  # points of winning chance
LIKELY_WIN, LIKELY_LOSS = 0.8, 0.35  # beyond these, a bomb is judged by what it does to the score


def analyse(master: Master, position: PlayPosition, compare: Sequence[Play] = ()) -> Analysis:
    """Return the advice, with the chances of its best rivals and of the plays to compare."""
    analyst = Analyst(master, position, compare)
    return analyst.measure(compare, explained=[*compare, *analyst.rivals])


def points(chance: float) -> int:
    return round(100 * chance)


class Analyst:
    """An analyst picks the advice as it is made. It is seeded, so it repeats."""

    def __init__(self, master: Master, position: PlayPosition, compare: Sequence[Play]) -> None:
        self.position, self.calibration = position, master.network.calibration
        self._estimator = ChanceEstimator(master.network, position)
        searched, favourites = master.play(position, Random(0), FULL_EFFORT), self._estimator.ranked
        has_choice = len(favourites) > 1
        self.obvious = Novice().play(position, Random(0), FULL_EFFORT) if has_choice else searched
        self._solved = solved_wins(position, *compare)
        best_solved = [play for play in favourites if play in self._solved][:1]
        tried = [searched, *best_solved, *favourites[:FAVOURITES], self.obvious, *compare]
        self._certain = {play for play in tried if wins_for_certain(position, play)}
        self._first = self._try(tried, PICKING_DEALS)

        def merit(play: Play) -> tuple[bool, bool, float]:
            # Nobody is blamed for `master`'s own play, unless it gives up a sure win.
            stands = play == searched and (play in self._certain or play in compare)
            utility = self._first.utilities[play] + HEAD_START * (play == searched)
            return self.is_sure(play), stands, utility

        self.advice, *others = sorted(self._first.chances, key=merit, reverse=True)
        self.rivals = others[:RIVALS]

    def is_sure(self, play: Play) -> bool:
        return play in self._certain or play in self._solved

    def first_chances(self) -> Chances:
        """Return the chances from the sample that picked the advice, which do for a close call."""
        return self._as_shown(self._first)

    def measure(self, compare: Sequence[Play], explained: Sequence[Play]) -> Analysis:
        """Return the analysis on fresh deals, with a reason for each of `explained` that loses."""
        second = self._try([self.advice, *self.rivals, *compare], MEASURING_DEALS)
        chances = self._as_shown(second)
        reasons = {play: self._reason(play, chances, second) for play in dict.fromkeys(explained)}
        return Analysis(self.advice, chances, {play: why for play, why in reasons.items() if why})

    def stake_reason(self, play: Play, chances: Chances) -> Reason | None:
        """Return why a play scores less than the advice, if only one of them is a bomb."""
        advice = self.advice
        if play.is_bomb and not advice.is_bomb and chances[play] < LIKELY_LOSS:
            return Reason(Why.DOUBLES_LOSS)
        if advice.is_bomb and not play.is_bomb and chances[advice] >= LIKELY_WIN:
            if gives_up_a_double(self.position, play):
                return Reason(Why.DOUBLES_WIN)
            is_kept = not without(advice.spent, without(self.position.hand, play.spent))
            if play not in self._certain and not is_kept:  # a bomb that is kept may double later
                return Reason(Why.DOUBLES_LIKELY_WIN)
        return None

    def _reason(self, play: Play, chances: Chances, second: Trial) -> Reason | None:
        position, advice = self.position, self.advice
        if points(chances[advice] - chances[play]) < NOTICEABLE:
            return self.stake_reason(play, chances)
        read = None
        if advice not in self._certain:
            suggesting, confirming = (
                Gains(trial.hands, trial.chances[advice] - trial.chances[play])
                for trial in (self._first, second)
            )
            read = hinge(
                possible_reads(position, play, advice), suggesting, confirming, position.wild
            )
        reason = explain(position, play, advice, read)
        if reason.why is Why.TRIALS and advice in self._solved and play not in self._solved:
            return reason._replace(why=Why.SOLVED_WIN)
        return reason

    def _try(self, plays: Sequence[Play], count: int) -> Trial:
        trial = self._estimator.trial(list(dict.fromkeys(plays)), count)
        for play in filter(self.is_sure, plays):
            trial.chances[play][:] = 1
        return trial

    def _as_shown(self, trial: Trial) -> Chances:
        """Return calibrated chances in whole per cent, the advice first and then from the best."""
        chances = {
            play: 1.0
            if self.is_sure(play)
            else calibrated(self.calibration, self.position, float(by_deal.mean()))
            for play, by_deal in trial.chances.items()
        }
        best, shown = chances[self.advice], {}
        for play, chance in chances.items():
            most = 1 if play in self._certain else 0.99
            if self._solved and not self.is_sure(play):  # the solver has seen it lose
                most -= NOTICEABLE / 100
            elif not self.stake_reason(play, chances):  # else the stake may outweigh the chance
                most = min(most, best)
            shown[play] = round(min(max(narrowed(self.calibration, chance, best), 0.01), most), 2)
        return dict(sorted(shown.items(), key=lambda item: (item[0] != self.advice, -item[1])))
