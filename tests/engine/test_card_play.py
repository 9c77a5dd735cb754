import pickle

import pytest

from games.engine.cardplay import CardPlay, Trick
from games.engine.cards import pack, parse_cards
from games.engine.endgame import Endgame, OpenPosition
from games.engine.errors import IllegalMoveError, MalformedError
from games.engine.moves import Lay
from games.engine.plays import PASS, PLAYS
from games.engine.position import PlayPosition
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import View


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
    play = CardPlay(hands("Ah 3s", "Kd", "Qs 4c"), leader=2, trick=Trick(PLAYS["J"]))
    assert play.legal_plays() == [PASS, PLAYS["Q"]]
    with pytest.raises(IllegalMoveError, match="not high enough"):
        play.after(("4c",))
    play = play.after(()).after(())
    assert (play.turn, play.to_beat) == (1, None)


def test_a_turn_says_whether_it_opens_a_trick():
    play = CardPlay(hands("Ah 4s 3s", "Kd 5c 5d", "Qs 4c"))
    for cards in ("3s", "", "4c", "", "", "Qs"):
        play = play.after(parse_cards(cards))
        assert play.trick == Trick.of([turn.play for turn in play.turns])
    assert [turn.leads for turn in play.turns] == [True, False, False, False, False, True]


def test_a_new_lead_clears_the_table_of_the_last_trick():
    state, lying = State.start(Endgame(hands("Ah 4s 3s", "Kd 5c", "Qs 4c")), Rules()), []
    for cards in ("3s", "5c", "", "", "Kd"):
        state = state.apply(state.turn, Lay(parse_cards(cards)))
        lying.append([turn.seat for turn in View.of(state, None).current_turns])
    assert lying == [[0], [0, 1], [1, 2], [2, 0], [1]]


def test_a_play_is_answered_by_its_reading_and_takes_away_what_it_spends():
    nines = PLAYS["99"]._replace(spent="79", packed=pack("79"))
    after = OpenPosition(("3799", "88TT")).after(nines)
    assert (after.hands[0], after.legal_plays()) == ("39", [PASS, PLAYS["TT"]])
    position = PlayPosition(1, "88TT", 0, "379", (nines,))
    assert (position.played_by(0), position.known_bottom) == ("79", "3")
    assert (position.unseen.count("7"), position.unseen.count("9")) == (3, 3)


def test_a_play_reaches_another_process_as_itself_or_not_at_all():
    for play in (PASS, PLAYS["3334"]):
        assert pickle.loads(pickle.dumps(play)) is play
    with pytest.raises(MalformedError, match="catalogue"):
        pickle.dumps(PLAYS["3"]._replace(ranks="34"))
