"""The bots under 加倍, 明牌 and 不洗牌."""

from dataclasses import replace
from random import Random

import pytest

from games.bots.bot import Level, as_move
from games.bots.judging.verdicts import review
from games.bots.levels import load_bot
from games.engine.bidding import Auction, Mode
from games.engine.cards import ranks_of
from games.engine.dealing import Shuffle
from games.engine.moves import Bid, Double
from games.engine.position import BidPosition, DoublePosition
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import View

from .positions import ending

every_level = pytest.mark.parametrize("level", Level)
DOUBLING = Rules(doubling=True)
AUCTION = Auction(Mode.POINTS, 0).after(3)
GREAT_PEASANT = DoublePosition(1, "6789TJQKAAA2222BR", 0, "345", (), AUCTION, DOUBLING)
POOR_PEASANT = replace(GREAT_PEASANT, hand="334457788899JJQQK", bottom="A2R")
SURE_LANDLORD = DoublePosition(0, "3456789TJQKAAA2222BR", 0, "345", (1, 1), AUCTION, DOUBLING)
DOUBTFUL_LANDLORD = replace(SURE_LANDLORD, hand="334556799TJJQKKAA22B")
POOR_LANDLORD = replace(SURE_LANDLORD, hand="333445577889TTQQKKA2", doubles=(2, 2))


def choice(level, position):
    return load_bot(level).choose(position, Random(1))


def opened(landlord, after, before, **turn):
    position = ending(landlord, after, before, **turn)
    return replace(position, rules=DOUBLING, doubles=(1, 1, 4), open_hand=ranks_of(landlord))


@every_level
def test_a_great_hand_doubles_and_a_poor_one_does_not(level):
    assert choice(level, GREAT_PEASANT) == Double(2)
    assert choice(level, SURE_LANDLORD) != Double(1)
    assert choice(level, POOR_PEASANT) == choice(level, POOR_LANDLORD) == Double(1)


@pytest.mark.parametrize("level", [Level.REGULAR, Level.MASTER])
def test_a_landlord_shows_a_hand_that_cannot_lose_and_hides_a_doubtful_one(level):
    assert choice(level, SURE_LANDLORD) == Double(4)
    assert choice(level, DOUBTFUL_LANDLORD) != Double(4)


@every_level
@pytest.mark.parametrize(
    ("hands", "trick", "fatal"),
    [
        (("99", "356", "4478K"), [], "44"),
        (("4999", "368", "3555KK7"), [], "3555"),
        (("99", "368", "457KK"), ["55"], ""),
    ],
)
def test_an_open_hand_is_not_let_out(level, hands, trick, fatal):
    position = opened(*hands, leader=1 if trick else 2, trick=trick)
    assert fatal in [play.ranks for play in position.legal_plays()]
    assert choice(level, position).ranks != fatal


@every_level
def test_a_peasant_cashes_what_an_open_hand_cannot_beat(level):
    # The partner's aces and 2 would look like threats in a hidden hand.
    position = opened("55Q", "AA2", "366K", leader=2)
    assert choice(level, position).ranks in ("66", "K")


@every_level
def test_a_bomb_counts_for_less_in_a_clumped_deal(level):
    position = BidPosition(0, "4444555666TTJJ22B", Auction(Mode.ROB, 0), Rules(Mode.ROB))
    assert choice(level, position) == Bid(1)
    assert choice(level, replace(position, rules=Rules(Mode.ROB, clumped=True))) == Bid(0)


@every_level
@pytest.mark.parametrize("mode", Mode)
def test_clumped_deals_are_neither_all_grabbed_nor_often_passed_out(level, mode):
    rules, first_bids, passed_out = Rules(mode, clumped=True), [], 0
    for seed in range(100):
        state = State.start(Shuffle(str(seed), ()).deal(rules), rules)
        while not state.auction.is_over:
            view = View.of(state, state.turn)
            state = state.apply(state.turn, as_move(choice(level, view.position), view))
        first_bids.append(state.auction.bids[0])
        passed_out += state.landlord is None
    assert 10 < first_bids.count(0) < 85
    assert passed_out < 20


@pytest.mark.parametrize(
    ("position", "made", "advice", "is_mistake"),
    [
        (GREAT_PEASANT, 1, "2", True),
        (GREAT_PEASANT, 2, "2", False),
        (POOR_PEASANT, 2, "1", True),
        (POOR_LANDLORD, 4, "1", True),
        (SURE_LANDLORD, 2, "2", False),
    ],
)
def test_the_coach_judges_a_factor(position, made, advice, is_mistake):
    assessment = review(load_bot(Level.MASTER), position, Double(made))
    assert (assessment.advice, assessment.is_mistake) == (advice, is_mistake)
    assert (assessment.chance > 0.5) == (advice != "1")
