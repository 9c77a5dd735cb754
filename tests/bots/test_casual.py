"""The trained bots meet casual players as well as careful ones, and must tell them apart."""

import numpy as np

from games.bots.bot import Level
from games.bots.fast import rows
from games.bots.fast.batches import best_of_each, next_choices, play_forced, step_all
from games.bots.fast.moves import MOVE_OF
from games.bots.fast.rows import CASUAL, HAND, HELD_BACK, SKIPPED, TURN, WINNER
from games.bots.instinct import Instinct
from games.bots.levels import load_bot
from games.engine.cards import pack, unpack
from games.training.deals import shuffled, unbid_openings

NETWORK = load_bot(Level.MASTER).network


def openings(count):
    return unbid_openings(*shuffled(count, np.random.default_rng(0)))


def after(*plays):
    hands = np.array([[pack("3456789TJQKA2"), pack("3456789TJQKA2"), pack("3456789TJQKA2")]])
    row = rows.new_rows(hands, np.zeros(1, int), np.zeros((1, 3), int))[0]
    for ranks in plays:
        rows.step(row, MOVE_OF[ranks])
    return [unpack(mask) for mask in row[SKIPPED : SKIPPED + 3].tolist()], row[HELD_BACK:][:3]


def test_a_row_notes_the_ranks_that_each_player_skipped_and_later_showed():
    skipped, held_back = after("5", "9", "", "")
    assert skipped == ["34TJQKA2BR", "678", ""]  # a pass on a partner's play says nothing
    assert list(held_back) == [0, 0, 0]
    skipped, held_back = after("5", "9", "", "", "7")
    assert skipped[1] == "34568"
    assert list(held_back) == [0, 1, 0]


def test_casual_players_finish_a_game_by_themselves():
    games = openings(200)
    games[:, CASUAL : CASUAL + 3] = 1
    assert not len(play_forced(games, np.arange(200))[0])
    assert set(games[:, WINNER]) == {0, 1, 2}
    assert not games[np.arange(200), HAND + games[:, WINNER]].any()


def test_a_casual_player_goes_out_when_it_can():
    games = openings(200)
    games[:, CASUAL + 2], games[:, HAND + 2], games[:, HAND + 1] = 1, pack("R"), pack("B") * 2
    games[:, TURN] = 1
    step_all(games, np.arange(200), np.full(200, MOVE_OF["B"]))
    play_forced(games, np.arange(200))
    assert set(games[:, WINNER]) == {2}


def suspicion(is_casual):
    """How often a peasant's sampled deals have a casual landlord, late in the game."""
    table, games, shares = openings(40), np.arange(40), []
    table[:, CASUAL] = is_casual
    while len((choices := next_choices(table, games)).games):
        games = choices.games
        for row, start, count in zip(table[games], choices.starts, choices.counts, strict=True):
            if row[TURN] and len(unpack(int(row[HAND]))) < 8:
                instinct = Instinct(NETWORK, row, choices.moves[start : start + count])
                shares.append(instinct.deal_worlds(20, np.random.default_rng(0))[:, CASUAL].mean())
        seats = NETWORK.tower("seat", choices.seat_features)
        logits = NETWORK.move_logits(seats, choices.move_features, choices.counts)
        step_all(table, games, choices.moves[best_of_each(logits, choices.counts)])
    return np.mean(shares)


def test_the_network_tells_a_casual_landlord_from_a_careful_one():
    assert suspicion(False) < 0.15 < 0.4 < suspicion(True)
