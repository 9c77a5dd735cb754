"""Endings made to order, each with a legal history that uses up every other card."""

from games.engine.cards import DECK_RANKS, ranks_of, without
from games.engine.judging import classify
from games.engine.plays import PASS, PLAYS
from games.engine.position import PlayPosition


def ending(landlord, after, before, *, leader, trick=()):
    """Seat 0 is the landlord. `leader` has the lead, and then `trick` is played."""
    hands = [ranks_of(hand) for hand in (landlord, after, before)]
    spent = without(DECK_RANKS, "".join(hands) + "".join(trick))
    owed = [size - len(hand) for size, hand in zip((20, 17, 17), hands, strict=True)]
    for offset, ranks in enumerate(trick):
        owed[(leader + offset) % 3] -= len(ranks)
    plays = []

    def play(seat, rank):
        nonlocal spent
        plays.extend([PASS] * ((seat - len(plays)) % 3) + [PLAYS[rank]])
        spent, owed[seat] = without(spent, rank), owed[seat] - 1

    # Each seat takes the lead with a high single, and sheds its share in low ones.
    play(0, spent[0])
    for seat in (0, 1, 2):
        if seat:
            play(seat, spent[-1])
        while owed[seat] > (seat == leader != 2) + (seat == 2 != leader):
            play(seat, spent[0] if owed[seat] % 2 else spent[len(spent) // 2])
    if leader != 2:
        low, high = spent
        assert low != high, "choose hands that leave two different cards for last"
        play(2, low)
        play(leader, high)
    plays += [PASS, PASS, *map(classify, trick)]
    seat = len(plays) % 3
    bottom = ranks_of("".join(play.ranks for play in plays[::3])[:3])
    return PlayPosition(seat, hands[seat], 0, bottom, tuple(plays))
