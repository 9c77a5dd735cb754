from dataclasses import replace

import pytest
from django.utils import translation

from games.engine.bidding import Mode
from games.engine.moves import Double
from games.engine.plays import PLAYS
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import View
from games.tables.display.names import short_name
from games.tables.display.narration import last_move, prompt
from games.tables.occupants import Occupant
from tests.support.deals import ONE_PLAY, played


@pytest.mark.parametrize(
    ("ranks", "name"),
    [
        ("TT222", "三个 2 带对 10"),
        ("T222", "三个 2 带 10"),
        ("33344499TT", "飞机 3–4 带对 9、对 10"),
        ("333444TT", "飞机 3–4 带 10、10"),
        ("5555TT", "四个 5 带对 10"),
        ("555577TT", "四个 5 带对 7、对 10"),
    ],
)
@translation.override("zh-hans")
def test_kickers_are_named_as_players_say_them(ranks, name):
    assert short_name(PLAYS[ranks]) == name


@pytest.mark.parametrize(
    ("mode", "bids", "words"),
    [
        (Mode.ROB, (0,), "轮到你叫地主"),
        (Mode.ROB, (1,), "要不要抢地主"),
        (Mode.ROB, (1, 1, 0), "要不要抢地主"),
        (Mode.POINTS, (1,), "轮到你叫地主"),
    ],
)
@translation.override("zh-hans")
def test_once_someone_has_called_the_others_are_asked_to_rob(mode, bids, words):
    state = played(ONE_PLAY, *bids, mode=mode)
    assert prompt(View.of(state, state.turn), [], following=False) == words


@translation.override("en")
def test_a_double_is_announced_in_a_deal_that_had_no_bidding():
    deal = replace(ONE_PLAY, first=0, has_bidding=False)
    state = State.start(deal, Rules(doubling=True)).apply(1, Double(2))
    told = last_move(View.of(state, 0), [Occupant(name, "") for name in ("Mei", "Lan", "Bo")])
    assert (told.cue, told.announcement) == ("bid", "Lan: Double.")
