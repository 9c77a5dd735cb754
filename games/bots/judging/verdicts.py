"""Compare a decision with the best few, from the knowledge that the player had."""

from collections.abc import Iterator
from random import Random

from games.engine.doubling import DOUBLE, OPEN_HAND
from games.engine.moves import Bid, Choice, Double
from games.engine.plays import PASS, Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition, Position
from games.engine.state import State

from ..bot import FULL_EFFORT
from ..certainty import wins_for_certain
from ..master import Master
from ..regular import Prospect
from .analysis import NOTICEABLE, PICKING_DEALS, Analyst, analyse, points
from .chances import ChanceEstimator, Chances, calibrated
from .reasons import Reason, Why
from .results import Verdict
from .rewinding import each_turn, position_of
from .sureness import solved_wins

LEAST_COST = 6  # points of winning chance, which stand clear of the sampling's noise
LEAST_PRAISED = 12  # the points by which a play must beat the obvious one
WORTH_PRAISE = 0.3  # a lower chance is no cause for it
SURE_LOSS = 0.05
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


def mistakes_in(master: Master, end: State, seat: int) -> Iterator[tuple[State, Play, Verdict]]:
    """Yield the state, the play and the verdict for each mistake in a seat's card play."""
    for state, made in each_turn(end):
        if state.turn != seat or len(state.legal_plays()) == 1:
            continue
        position = position_of(state)
        if made == master.play(position, Random(0), FULL_EFFORT):
            sure = solved_wins(position, made)
            if made in sure or not sure:
                continue  # a review would find no fault, and takes longer
        if (verdict := review(master, position, made)).is_mistake:
            yield state, made, verdict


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
    if len(position.legal_plays()) == 1:
        return _verdict(made, made, {made: _forced_chance(master, position, made)})
    analyst = Analyst(master, position, [made])
    advice, chances = analyst.advice, analyst.first_chances()
    if points(chances[advice] - chances[made]) >= NOTICEABLE:
        _, chances, reasons = analyst.measure([made], explained=[made])
        return _judged(analyst, made, chances, reasons.get(made))
    if made == advice and (praised := _praised(analyst, chances)):
        return praised
    shown = {play: chances[play] for play in chances if play in (advice, made, *analyst.rivals)}
    return _judged(analyst, made, shown, analyst.stake_reason(made, chances))


def _forced_chance(master: Master, position: PlayPosition, made: Play) -> float:
    if wins_for_certain(position, made):
        return 1.0
    trial = ChanceEstimator(master.network, position).trial([made], PICKING_DEALS)
    return round(calibrated(master.network.calibration, position, trial.chances[made].mean()), 2)


def _judged(analyst: Analyst, made: Play, chances: Chances, reason: Reason | None) -> Verdict:
    advice = analyst.advice
    cost, stake = points(chances[advice] - chances[made]), analyst.stake_reason(made, chances)
    is_costly = cost >= (NOTICEABLE if analyst.is_sure(advice) else LEAST_COST)
    if stake and not is_costly:
        is_doomed = stake.why is Why.DOUBLES_LOSS and chances[made] <= SURE_LOSS
        reason, is_costly = stake, is_doomed or stake.why is Why.DOUBLES_WIN
    elif not is_costly:
        return _verdict(made, advice if cost > 0 else made, chances)
    return _verdict(made, advice, chances)._replace(is_mistake=is_costly, reason=reason)


def _praised(analyst: Analyst, first: Chances) -> Verdict | None:
    """Return praise for the advice, if the obvious play is much worse for a reason with a name."""
    position, made, obvious = analyst.position, analyst.advice, analyst.obvious
    if points(first[made] - first[obvious]) < LEAST_PRAISED or first[made] < WORTH_PRAISE:
        return None
    if position.wild and position.wild in obvious.spent and not obvious.is_bomb:
        return None  # `novice` spends wilds in ways that tempt nobody
    own_plays = position.plays[(position.seat - position.landlord) % 3 :: 3]
    if {made, *own_plays[1:]} == {PASS}:
        return None  # someone who always passes is right now and then, by accident
    _, chances, reasons = analyst.measure([obvious], explained=[obvious])
    is_clear = points(chances[made] - chances[obvious]) >= LEAST_PRAISED
    verdict = _verdict(made, made, chances)
    if is_clear and reasons[obvious].is_specific:
        return verdict._replace(reason=reasons[obvious], is_praised=True, tempting=obvious.notation)
    return verdict


def _verdict(made: Play, advice: Play, chances: Chances) -> Verdict:
    options = [(play.notation, chances[play]) for play in dict.fromkeys([advice, *chances])]
    return Verdict(advice.notation, chances[made], chances[advice], False, options)


def is_as_good(master: Master, position: PlayPosition, play: Play, advice: Play) -> bool:
    """Return whether a play is within a little of some earlier advice, in chance and in score."""
    _, chances, reasons = analyse(master, position, [play, advice])
    is_rash = play in reasons and reasons[play].why in (Why.DOUBLES_WIN, Why.DOUBLES_LOSS)
    return points(chances[advice] - chances[play]) < NOTICEABLE and not is_rash
