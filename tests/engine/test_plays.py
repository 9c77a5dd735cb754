from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.cards import DECK, RANKS, ranks_of, without
from games.engine.errors import IllegalMoveError, Reason
from games.engine.judging import classify, judge
from games.engine.plays import PASS, PLAYS, Kind, legal_plays


def refusal(ranks, on=None):
    with pytest.raises(IllegalMoveError) as refused:
        judge(ranks, on and classify(on))
    return refused.value.reason


def test_the_catalogue_has_each_kind_in_its_number():
    assert Counter(play.kind for play in PLAYS.values()) == {
        Kind.SINGLE: 15, Kind.PAIR: 13, Kind.TRIO: 13, Kind.TRIO_SINGLE: 182, Kind.TRIO_PAIR: 156,
        Kind.STRAIGHT: 36, Kind.PAIR_RUN: 52, Kind.PLANE: 45, Kind.PLANE_SINGLES: 21_822,
        Kind.PLANE_PAIRS: 2_939, Kind.FOUR_SINGLES: 1_326, Kind.FOUR_PAIRS: 858, Kind.BOMB: 13,
        Kind.ROCKET: 1,
    }  # fmt: skip


@pytest.mark.parametrize(
    "ranks", ["33334444", "3333444555", "34445555", "3334445555", "3334445556667779", "34", "2B"]
)
def test_no_play(ranks):
    assert refusal(ranks) is Reason.NO_SUCH_PLAY


@pytest.mark.parametrize(
    "ranks",
    [
        *("333579BR", "3334BR", "33334BR", "3334445BR", "333555BR", "AAA222BR"),  # jokers
        *("35792", "3456B", "KA2", "2BR", "AA22", "335522", "3AAA222", "3555222"),  # too high
        *("357", "3355", "3335557", "333555789", "3335557789", "3334446667"),  # short, or broken
    ],
)
def test_no_rule_is_named_that_is_not_the_only_fault(ranks):
    assert refusal(ranks_of(ranks)) is Reason.NO_SUCH_PLAY


@pytest.mark.parametrize(
    ("ranks", "on", "reason"),
    [
        ("666777BR", None, Reason.JOKERS_AS_KICKERS),
        ("7777BR", None, Reason.JOKERS_AS_KICKERS),
        ("777BR", None, Reason.JOKERS_AS_KICKERS),
        ("557777BR", None, Reason.JOKERS_AS_KICKERS),
        ("3666777888BR", None, Reason.JOKERS_AS_KICKERS),
        ("34562", None, Reason.RUN_TOO_HIGH),
        ("345A2", None, Reason.RUN_TOO_HIGH),
        ("KA2BR", None, Reason.RUN_TOO_HIGH),
        ("33355579", None, Reason.RUN_BROKEN),
        ("3335557799", None, Reason.RUN_BROKEN),
        ("JQKA2", None, Reason.RUN_TOO_HIGH),
        ("KKAA22", None, Reason.RUN_TOO_HIGH),
        ("AAA222", None, Reason.RUN_TOO_HIGH),
        ("34AAA222", None, Reason.RUN_TOO_HIGH),
        ("3456", None, Reason.RUN_TOO_SHORT),
        ("3344", None, Reason.RUN_TOO_SHORT),
        ("34568", None, Reason.RUN_BROKEN),
        ("", None, Reason.MUST_LEAD),
        ("22", "22", Reason.TOO_LOW),
        ("3", "5", Reason.TOO_LOW),
        ("22", "8888", Reason.TOO_LOW),
        ("7777", "8888", Reason.TOO_LOW),
        ("2222", "BR", Reason.TOO_LOW),
        ("99", "8", Reason.WRONG_KIND),
        ("56789", "345678", Reason.WRONG_LENGTH),
        ("777888999TTT", "333444555JQK", Reason.WRONG_KIND),
        ("555566", "4444", Reason.TOO_LOW),
    ],
)
def test_a_refusal_carries_its_reason(ranks, on, reason):
    assert refusal(ranks, on) is reason


@pytest.mark.parametrize(
    ("ranks", "kind"),
    [
        ("33344455", Kind.PLANE_SINGLES),
        ("69KKKAAA", Kind.PLANE_SINGLES),
        ("333444555777", Kind.PLANE_SINGLES),
        ("QQQKKKAAA222", Kind.PLANE_SINGLES),
        ("333444555666", Kind.PLANE),
        ("333344", Kind.FOUR_SINGLES),
    ],
)
def test_each_set_of_cards_has_one_reading(ranks, kind):
    assert classify(ranks).kind is kind


@pytest.mark.parametrize(
    ("ranks", "on"),
    [("BR", "5555"), ("BR", "34567"), ("8888", "QQ"), ("5555", "333344"), ("3444", "3332")],
)
def test_accepted(ranks, on):
    assert judge(ranks, classify(on)).ranks == ranks


@pytest.mark.parametrize("kind", Kind)
@settings(max_examples=15)
@given(st.permutations(DECK), st.integers(1, 20), st.booleans(), st.data())
def test_the_generator_lists_exactly_what_the_judge_accepts(kind, deck, size, clumped, data):
    to_beat = data.draw(st.sampled_from([p for p in PLAYS.values() if p.kind is kind] or [None]))
    if clumped:
        deck = sorted(deck[:36], key=lambda card: RANKS.index(card[0]))
    # A random hand seldom holds an answer to a long play, so it is given one if there is any.
    higher = [p.ranks for p in PLAYS.values() if p.kind is kind and p.beats(to_beat)]
    answer = data.draw(st.sampled_from(higher or [""]))
    others = without("".join(card[0] for card in deck), answer)
    hand = ranks_of(answer + others[: max(size - len(answer), 0)])
    parts = [""]
    for rank, count in Counter(hand).items():
        parts = [part + rank * taken for part in parts for taken in range(count + 1)]
    accepted = []
    for part in filter(lambda part: not part or part in PLAYS, parts):
        try:
            accepted.append(judge(part, to_beat))
        except IllegalMoveError:
            continue
    listed = legal_plays(hand, to_beat)
    assert sorted(listed) == sorted(accepted)
    assert (PASS in listed) == bool(to_beat)
    assert answer in [play.ranks for play in listed] or not higher
    assert not any(without(play.ranks, hand) for play in listed)
