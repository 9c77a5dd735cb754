import pickle

import pytest

from games.engine.cardplay import CardPlay
from games.engine.cards import parse_cards
from games.engine.errors import IllegalMoveError, MalformedError
from games.engine.plays import PASS, PLAYS


def hands(*texts):
    return tuple(map(parse_cards, texts))


def test_between_two_hands_one_pass_ends_a_trick():
    play = CardPlay(hands("Ah 4s 3s", "Kd 5c")).after(("Ah",))
    assert (play.turn, play.must_pass) == (1, True)
    play = play.after(())
    assert (play.turn, play.to_beat) == (0, None)
    play = play.after(("3s",)).after(("Kd",)).after(()).after(("5c",))
    assert (play.winner, play.turn, play.legal_plays()) == (1, None, [])


def test_play_can_start_with_any_seat_facing_a_play():
    play = CardPlay(hands("Ah 3s", "Kd", "Qs 4c"), leader=2, to_beat=PLAYS["J"])
    assert play.legal_plays() == [PASS, PLAYS["Q"]]
    with pytest.raises(IllegalMoveError, match="not high enough"):
        play.after(("4c",))
    play = play.after(()).after(())
    assert (play.turn, play.to_beat) == (1, None)


def test_a_play_reaches_another_process_as_itself_or_not_at_all():
    for play in (PASS, PLAYS["3334"]):
        assert pickle.loads(pickle.dumps(play)) is play
    with pytest.raises(MalformedError, match="catalogue"):
        pickle.dumps(PLAYS["3"]._replace(ranks="34"))
