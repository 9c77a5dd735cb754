"""The trained bots meet casual players as well as careful ones, and must tell them apart."""

import numpy as np

from games.bots.bot import Level
from games.bots.fast import rows
from games.bots.fast.batches import best_of_each, next_batch, play_forced, step_all
from games.bots.fast.moves import MOVE_OF
from games.bots.fast.rows import CASUAL, HAND, HELD_BACK, SKIPPED, TURN, WINNER
from games.bots.levels import load_bot
from games.bots.prediction import Prediction
from games.engine.cards import pack, unpack
from games.training.deals import shuffled

NETWORK = load_bot(Level.MASTER).network


def openings(count):
    return shuffled(count, np.random.default_rng(0)).unbid_openings()


def after(*plays):
    hands = np.array([[pack("3456789TJQKA2"), pack("3456789TJQKA2"), pack("3456789TJQKA2")]])
    row = rows.new_rows(hands, np.zeros(1, int), np.zeros((1, 3), int), np.zeros(1, int))[0]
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
    while len((batch := next_batch(table, games)).games):
        games = batch.games
        for row, start, count in zip(table[games], batch.starts, batch.counts, strict=True):
            if row[TURN] and len(unpack(int(row[HAND]))) < 8:
                prediction = Prediction(NETWORK, row, batch.moves[start : start + count])
                shares.append(
                    prediction.deal_worlds(20, np.random.default_rng(0))[:, CASUAL].mean()
                )
        seats = NETWORK.tower("seat", batch.seat_features)
        logits = NETWORK.move_logits(seats, batch.move_features, batch.counts)
        step_all(table, games, batch.moves[best_of_each(logits, batch.counts)])
    return np.mean(shares)


def test_the_network_tells_a_casual_landlord_from_a_careful_one():
    assert suspicion(False) < 0.15 < 0.4 < suspicion(True)
