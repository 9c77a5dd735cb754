"""Compare 读牌 with the cards really held, in each tenth of predicted chance.

One level plays all three seats. At some turns of each game, one seat reads the other two hands,
whether it is to move or not. The seeds are used nowhere else, and nothing is fitted to them.
"""

import argparse
from dataclasses import replace
from random import Random

import numpy as np
from tqdm import trange

from games.bots.bot import Level, as_move
from games.bots.judging.holds import holds
from games.bots.levels import load_bot, load_master
from games.engine.bidding import Mode
from games.engine.cards import ranks_of
from games.engine.dealing import Shuffle
from games.engine.rules import ALL_HOUSE_RULES, Rules
from games.engine.state import Phase, State
from games.engine.view import View

READ_SHARE = 1 / 12  # of a game's turns, since its readings are much alike


def some_turns(level, rules, rng):
    """Yield the states before some of the plays of one game."""
    state = State.start(Shuffle(str(rng.random()), ()).deal(rules), rules)
    while (seat := state.turn) is not None:
        if state.phase is Phase.PLAYING and rng.random() < READ_SHARE:
            yield state
        view = View.of(state, seat)
        state = state.apply(seat, as_move(load_bot(level).choose(view.position, rng), view, rng))


def readings(level, games, house_rules=(), seed="reading", *, is_vague=False):
    """Return rows of: the game, a chance, and whether the rank was held."""
    rows = []
    for game in trange(games, disable=None):
        rng = Random(f"{seed} {level} {game}")
        rules = Rules(rng.choice(list(Mode)), **dict.fromkeys(house_rules, True))
        for state in some_turns(level, rules, rng):
            position = View.of(state, rng.randrange(3)).position
            if is_vague:
                position = replace(position, bottom="", auction=None)
            for seat, chances in holds(load_master().network, position).items():
                hand = ranks_of(state.hands[seat])
                rows += [(game, chance, rank in hand) for rank, chance in chances.items()]
    return np.array(rows)


def report(name, rows):
    """Print each tenth, with a 95% interval that takes a game as the unit."""
    games, chances, truths = rows[(rows[:, 1] > 0) & (rows[:, 1] < 1)].T  # certainty is free
    tenths, worst = (chances * 10 + 1e-9).astype(int), 0
    for tenth in np.unique(tenths):
        here = tenths == tenth
        errors = (truths - chances)[here]
        by_game = np.bincount(games[here].astype(int), errors - errors.mean())
        margin = 1.96 * np.sqrt((by_game**2).sum()) / here.sum()
        worst = max(worst, abs(errors.mean()))
        print(f"  {chances[here].mean():.3f} said, {truths[here].mean():.3f} held", end=" ")
        print(f"± {margin:.3f}, of {here.sum()}")
    print(f"{name}: within {worst:.3f}, over {len(chances)} chances")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--rules", nargs="*", default=[], choices=ALL_HOUSE_RULES)
    parser.add_argument("--seed", default="reading")
    parser.add_argument("--vague", action="store_true", help="with no bids and no bottom given")
    options = parser.parse_args()
    for level in (Level.NOVICE, Level.REGULAR):
        rows = readings(level, options.games, options.rules, options.seed, is_vague=options.vague)
        report(level, rows)
