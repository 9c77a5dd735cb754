"""Compare a decision with the best few, from the knowledge that the player had."""

from random import Random

from games.engine.doubling import DOUBLE, OPEN_HAND
from games.engine.moves import Bid, Choice, Double
from games.engine.plays import Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition, Position

from ..master import Master
from ..regular import Prospect
from .chances import ChanceEstimator, Chances
from .results import Verdict

CANDIDATES, RIVALS = 4, 2  # plays that are tried beside the one made, and those that are shown
FIRST_DEALS, MORE_DEALS = 64, 224
# In points of winning chance. A mistake stands clear of the sampling's noise and the critic's.
LEAST_COST, NOTICEABLE = 8, 3
# In usual stakes, which in the plain game are bases. A factor's is for each share.
LEAST_BID_COST, LEAST_DOUBLE_COST = 1.5, 0.75


def review(master: Master, position: Position, made: Choice) -> Verdict:
    match position, made:
        case BidPosition() as bidding, Bid(bid):
            prospects = master.bid_prospects(bidding)
            prospects = {one: prospects[one] for one in bidding.auction.open_bids}
            return _by_score(prospects, bid, master.bid(bidding), LEAST_BID_COST)
        case DoublePosition() as doubling, Double(factor):
            prospects, advice = master.double_prospects(doubling), master.double(doubling)
            prospects = {one: prospects[one] for one in doubling.open_factors}
            if advice == OPEN_HAND and factor == DOUBLE:
                advice = DOUBLE  # nobody is blamed for keeping a hand to themselves
            return _by_score(prospects, factor, advice, LEAST_DOUBLE_COST)
        case PlayPosition() as playing, Play() as play:
            return _by_chance(master, playing, play)
    raise ValueError(f"{made} is no choice in {position}")


def _by_score(prospects: dict[int, Prospect], made: int, advice: int, least: float) -> Verdict:
    scores = {choice: round(prospect.score, 1) for choice, prospect in prospects.items()}
    if scores[made] >= scores[advice]:
        advice = made
    # What the master shuns despite its score, such as a low bid on a hopeless hand, is left out.
    shown = [choice for choice in scores if scores[choice] <= scores[advice]]
    shown.sort(key=lambda choice: (choice != advice, -scores[choice]))
    return Verdict(
        str(advice),
        prospects[made].chance,
        prospects[advice].chance,
        round(scores[advice] - scores[made], 1) >= least,
        [(str(choice), scores[choice]) for choice in shown],
    )


def _by_chance(master: Master, position: PlayPosition, made: Play) -> Verdict:
    estimator = ChanceEstimator(master.network, position)
    greedy = master.play(position, Random(0), effort=0)  # a certain win, if there is one
    plays = list(dict.fromkeys([made, greedy, *estimator.favourites()[:CANDIDATES]]))
    if solved := estimator.solved(plays):
        chances = _best_few(solved, made)
    else:
        chances = _best_few(estimator.sampled(plays, FIRST_DEALS), made)
        if _points(max(chances.values()) - chances[made]) > NOTICEABLE:
            # Fresh deals: those that picked the advice would flatter it.
            chances = _best_few(estimator.sampled(list(chances), MORE_DEALS), made)
    advice = next(iter(chances))
    least = NOTICEABLE if chances[advice] == 1 else LEAST_COST
    return Verdict(
        advice.notation,
        chances[made],
        chances[advice],
        _points(chances[advice] - chances[made]) >= least,
        [(play.notation, chance) for play, chance in chances.items()],
    )


def _best_few(chances: Chances, made: Play) -> Chances:
    """Return the play made and its best rivals, the best first. A tie goes to the play made."""

    def is_rival(play: Play) -> bool:
        # A bomb that lifts a poor chance a little isn't worth doubling the likely loss.
        is_rash = play.is_bomb and not made.is_bomb and 3 * chances[play] - 2 * chances[made] < 0.5
        return play != made and not (is_rash and chances[play] > chances[made])

    rivals = sorted(filter(is_rival, chances), key=lambda play: -chances[play])[:RIVALS]
    return {play: chances[play] for play in sorted([made, *rivals], key=lambda p: -chances[p])}


def is_as_good(master: Master, position: PlayPosition, play: Play, advice: Play) -> bool:
    estimator, both = ChanceEstimator(master.network, position), [play, advice]
    chances = estimator.solved(both) or estimator.sampled(both, FIRST_DEALS + MORE_DEALS)
    return _points(chances[advice] - chances[play]) < NOTICEABLE


def _points(chance: float) -> int:
    return round(100 * chance)
