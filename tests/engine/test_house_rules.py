import pytest

from games.engine.cards import SEATS
from games.engine.errors import IllegalMoveError, MalformedError
from games.engine.fields import Fields
from games.engine.moves import Leave
from games.engine.records import verify_record, write_record
from games.engine.scoring import cost_of_leaving, settle
from games.engine.state import Phase
from games.engine.view import View
from tests.support.deals import ONE_PLAY, deal_of, played

DOUBLED = write_record(played(ONE_PLAY, 3, 2, 1, 4, "33344455566677789TJQ", doubling=True))


def test_the_peasants_choose_first_and_each_settles_with_the_landlord_alone():
    deal = deal_of("3333")
    scripts = [(), (2,), (2, 1), (2, 1, 2)]
    assert [played(deal, 3, *script, doubling=True).turn for script in scripts] == [1, 2, 0, 0]
    state = played(deal, 3, 2, 1, 2, "3333", doubling=True)
    settlement = settle(state.apply(2, Leave()))
    assert (settlement.multiplier, settlement.scores) == (6, (360, -240, -120))


@pytest.mark.parametrize(
    ("script", "message"),
    [((4,), "not open"), ((1, 1, 3), "not open"), ((1, "3"), "doubling is not over")],
)
def test_only_the_landlord_shows_and_play_waits_for_the_round(script, message):
    with pytest.raises(IllegalMoveError, match=message):
        played(deal_of("", "", "3"), 3, *script, doubling=True)


def test_leaving_in_the_round_counts_one_for_each_factor_not_yet_chosen():
    state = played(ONE_PLAY, 3, 2, doubling=True)
    assert state.phase is Phase.DOUBLING
    assert [cost_of_leaving(state, seat) for seat in SEATS] == [90, 60, 30]


@pytest.mark.parametrize("factor", [1, 2, 4])
def test_only_an_open_hand_is_seen(factor):
    state = played(ONE_PLAY, 3, 1, 1, factor, "8", doubling=True)
    assert View.of(state, 1).open_hand == (state.hands[0] if factor == 4 else ())


def test_only_a_game_with_a_house_rule_is_format_2():
    assert write_record(played(ONE_PLAY, 3)).keys().isdisjoint({"rules", "doubles"})
    assert write_record(played(ONE_PLAY, 3))["format"] == 1
    assert (DOUBLED["format"], DOUBLED["rules"], DOUBLED["doubles"]) == (2, ["doubling"], [2, 1, 4])
    assert verify_record(Fields(DOUBLED))["scores"] == [720, -480, -240]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 1}, "must be format 2"),
        ({"rules": ["doubling", "lucky"]}, "'lucky' is no rule"),
        ({"rules": ["clumped"]}, "needs the rule"),
        ({"doubles": None}, '"doubles" is missing'),
        ({"doubles": [2, 1]}, "play 1: the doubling is not over"),
        ({"doubles": [2, 1, 4, 1]}, "double 4"),
    ],
)
def test_a_broken_record_is_refused_by_name(change, message):
    with pytest.raises(MalformedError, match=message):
        verify_record(Fields(DOUBLED | change))
