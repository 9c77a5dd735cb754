import hashlib
from collections import Counter
from statistics import fmean, pstdev

import pytest

from games.bots.planner import bombs_in
from games.engine.cards import DECK, ranks_of
from games.engine.dealing import Shuffle, commitment
from games.engine.rules import Rules


def as_documented(server_seed, client_seeds, redeals, clumped):
    """docs/formats.md, step by step, with nothing from the engine."""

    def number(name):
        text = ":".join([server_seed, ",".join(client_seeds), str(redeals), name])
        return int.from_bytes(hashlib.sha256(text.encode()).digest(), "big")

    names = [rank + suit for suit in "dchs" for rank in "23456789TJQKA"] + ["R", "B"]
    deck = sorted(names, key=number)
    if clumped:
        deck = sorted(names, key=lambda name: number(name) + 3 * number("rank " + name[0]))
        for _ in range(number("cut") % 54):
            deck.append(deck.pop(0))
    piles = [set(deck[0:17]), set(deck[17:34]), set(deck[34:51]), set(deck[51:])]
    return piles, number("first") % 3


@pytest.mark.parametrize("clumped", [False, True])
@pytest.mark.parametrize("seeds", [("ab" * 32, ("01" * 16,), 0), ("f" * 64, ("1", "2", "3"), 4)])
def test_the_documented_procedure_gives_the_deal(seeds, clumped):
    deal = Shuffle(*seeds).deal(Rules(clumped=clumped))
    assert ([*map(set, deal.hands), set(deal.bottom)], deal.first) == as_documented(*seeds, clumped)


def test_the_commitment_is_the_seeds_sha256():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.mark.parametrize(("clumped", "bombs_a_deal"), [(False, 0.6), (True, 4.4)])
@pytest.mark.slow
def test_cards_bombs_and_the_first_bid_reach_each_seat_at_a_uniform_rate(clumped, bombs_a_deal):
    deals, held, firsts = 100_000, [Counter(), Counter(), Counter()], Counter()
    bombs = [[], [], []]
    for number in range(deals):
        deal = Shuffle(f"{number:064x}", ("0" * 32,)).deal(Rules(clumped=clumped))
        firsts[deal.first] += 1
        for seat, hand in enumerate(deal.hands):
            held[seat].update(hand)
            bombs[seat].append(len(bombs_in(ranks_of(hand))))

    def deviation(count, chance):
        return abs(count - deals * chance) / (deals * chance * (1 - chance)) ** 0.5

    # Of 165 fair counts, one strays 4 standard deviations in one run out of a hundred.
    assert max(deviation(counts[card], 17 / 54) for counts in held for card in DECK) < 4
    assert max(deviation(firsts[seat], 1 / 3) for seat in range(3)) < 4
    means = list(map(fmean, bombs))
    assert sum(means) == pytest.approx(bombs_a_deal, abs=0.1)
    assert max(abs(mean - fmean(means)) for mean in means) < 4 * pstdev(bombs[0]) / deals**0.5
