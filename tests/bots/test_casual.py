"""The trained bots meet casual players as well as careful ones, and must tell them apart."""

import numpy as np
import pytest

from games.bots.bot import Level
from games.bots.fast import rows
from games.bots.fast.batches import play_forced, step_all
from games.bots.fast.casual import casual_chance, casual_move
from games.bots.fast.moves import MOST_MOVES, MOVE_OF
from games.bots.fast.rows import CASUAL, HAND, HELD_BACK, NOBODY, SKIPPED, TOP, TOP_BY, TURN, WINNER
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


def test_a_casual_players_chances_are_how_often_it_makes_each_move():
    for top, top_by in (("", 0), ("5", 0), ("5", 1), ("2", 0), ("2", 1)):
        games = openings(4000)  # the other hands are its random source
        games[:, HAND + 2], games[:, TURN] = pack("3467777K"), 2
        games[:, TOP], games[:, TOP_BY] = MOVE_OF[top], top_by
        moves = play_forced(games, np.array([0]))[2]
        made = np.array([casual_move(row, moves) for row in games])
        chances = [casual_chance(games[0], moves, move) for move in moves]
        assert chances == pytest.approx([(made == move).mean() for move in moves], abs=0.025)


def suspicion(is_casual):
    """How often a peasant's sampled deals have a casual landlord, late in the game."""
    shares, listed = [], np.empty(MOST_MOVES, np.int64)
    for row in openings(40):
        history = []
        while row[WINNER] == NOBODY:
            history.append(row.copy())
            moves = listed[: rows.moves_now(row, listed)]
            prediction = Prediction(NETWORK, np.array(history), moves)
            if row[TURN] and len(moves) > 1 and len(unpack(int(row[HAND]))) < 8:
                worlds = prediction.sample_posterior(10, np.random.default_rng(0))
                shares.append(worlds[:, CASUAL].mean())
            if is_casual and row[TURN] == 0 and len(moves) > 1:
                rows.step(row, casual_move(row, moves))
            else:
                rows.step(row, moves[prediction.logits.argmax()])
    return np.mean(shares)


def test_the_network_tells_a_casual_landlord_from_a_careful_one():
    assert suspicion(False) < 0.15 < 0.6 < suspicion(True)
