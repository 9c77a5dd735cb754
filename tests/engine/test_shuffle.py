import hashlib
from collections import Counter

import pytest

from games.engine.cards import DECK
from games.engine.dealing import Shuffle, commitment


def as_documented(server_seed, client_seeds, redeals):
    """docs/formats.md, step by step, with nothing from the engine."""

    def number(name):
        text = ":".join([server_seed, ",".join(client_seeds), str(redeals), name])
        return int.from_bytes(hashlib.sha256(text.encode()).digest(), "big")

    names = [rank + suit for suit in "dchs" for rank in "23456789TJQKA"] + ["R", "B"]
    deck = [name for _, name in sorted((number(name), name) for name in names)]
    return [set(deck[0:17]), set(deck[17:34]), set(deck[34:51]), set(deck[51:])], number(
        "first"
    ) % 3


@pytest.mark.parametrize("seeds", [("ab" * 32, ("01" * 16,), 0), ("f" * 64, ("1", "2", "3"), 4)])
def test_the_documented_procedure_gives_the_deal(seeds):
    deal = Shuffle(*seeds).deal()
    assert ([*map(set, deal.hands), set(deal.bottom)], deal.first) == as_documented(*seeds)


def test_the_commitment_is_the_seeds_sha256():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_cards_and_the_first_bid_reach_each_seat_at_a_uniform_rate():
    deals, held, firsts = 100_000, [Counter(), Counter(), Counter()], Counter()
    for number in range(deals):
        deal = Shuffle(f"{number:064x}", ("0" * 32,)).deal()
        firsts[deal.first] += 1
        for counts, hand in zip(held, deal.hands, strict=True):
            counts.update(hand)

    def deviation(count, chance):
        return abs(count - deals * chance) / (deals * chance * (1 - chance)) ** 0.5

    # Of 165 fair counts, one strays 4 standard deviations in one run out of a hundred.
    assert max(deviation(counts[card], 17 / 54) for counts in held for card in DECK) < 4
    assert max(deviation(firsts[seat], 1 / 3) for seat in range(3)) < 4
