"""How fast the engine and the hints are."""

import argparse
import gc
import time
from random import Random

from games.bots import planner
from games.bots.hints import hints
from games.engine.cards import DECK, DECK_RANKS, RANKS, pick, ranks_of, without
from games.engine.dealing import Deal
from games.engine.moves import Bid, Lay
from games.engine.plays import legal_plays
from games.engine.position import PlayPosition
from games.engine.rules import Rules
from games.engine.state import State


def timed(function, *arguments):
    started = time.process_time()
    function(*arguments)
    return time.process_time() - started


def engine(games=3000):
    from rlcard.games.doudizhu.game import DoudizhuGame

    rng, theirs = Random(0), DoudizhuGame()

    def our_game():
        deal = Deal.from_deck(rng.sample(DECK, 54), 0)
        state = State.start(deal, Rules()).apply(0, Bid(3))
        while (seat := state.turn) is not None:
            state = state.apply(
                seat, Lay(pick(state.hands[seat], rng.choice(state.legal_plays()).ranks))
            )

    def their_game():
        state, _ = theirs.init_game()
        while not theirs.is_over():
            state, _ = theirs.step(rng.choice(state["actions"]))

    ours, rlcard = (
        games / sum(timed(game) for _ in range(games)) for game in (our_game, their_game)
    )
    print(f"random games a second: {ours:.0f}, and RLCard {rlcard:.0f}: {ours / rlcard:.1f} times")


def hint(hands=3000):
    """From cold caches, on hands packed with runs, leading and following a low play."""
    rng, slowest = Random(0), (0, "")
    hints(PlayPosition(0, DECK_RANKS[:20], 0, "333"))  # loads the network
    gc.freeze()  # as the server does
    for _ in range(hands):
        low = rng.randrange(5)
        pool = [card for card in DECK if low <= RANKS.index(card[0]) < low + rng.randint(8, 15)]
        cards = rng.sample(pool, 20)
        landlord, peasant = ranks_of(cards), ranks_of(cards[:17])
        others = without(DECK_RANKS, peasant)
        positions = [PlayPosition(0, landlord, 0, landlord[:3])] + [
            PlayPosition(1, peasant, 0, others[-3:], (play,))
            for play in rng.sample(legal_plays(others[:14]), 3)
        ]
        for position in positions:
            planner.groups.cache_clear()
            planner._split.cache_clear()
            slowest = max(slowest, (timed(hints, position), position.hand))
    print(f"slowest hint of {4 * hands}: {1000 * slowest[0]:.1f} ms, for {slowest[1]}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["engine", "hint"])
    globals()[parser.parse_args().what]()
