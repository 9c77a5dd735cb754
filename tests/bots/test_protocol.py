import json
import subprocess
from dataclasses import replace

import pytest

from games.bots.novice import Novice
from games.bots.protocol import answer, read_position, write_position
from games.engine.errors import MalformedError
from games.engine.fields import Fields
from games.engine.view import View
from tests.support.deals import random_game
from tests.support.servers import MANAGE

PLAY = {"seat": 1, "hand": "3455789TJQKAA222R", "landlord": 0, "bottom": "46K", "plays": ["44"]}
BID = {"seat": 1, "hand": "3455789TJQKAA222R", "mode": "points", "first": 0, "bids": [2]}
DOUBLING = {"rules": ["doubling"]}


@pytest.mark.parametrize("seed", range(8))
def test_every_position_of_a_game_survives_the_wire(seed):
    for state in random_game(seed, doubling=seed > 1, clumped=seed % 2 == 1)[:-1]:
        position = View.of(state, state.turn).position
        position = replace(position, rules=replace(position.rules, base=1))  # no bot needs it
        assert read_position(Fields.from_json(json.dumps(write_position(position)))) == position


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        (PLAY | {"seat": 2}, "not seat 2's turn"),
        (PLAY | {"hand": "x"}, "not a rank"),
        (PLAY | {"hand": "345"}, "should hold 17"),
        (PLAY | {"plays": ["34"]}, "play 1"),
        (PLAY | {"plays": ["22"]}, "than the deck has"),
        (PLAY | {"bottom": "46R"}, "bottom cards"),
        (PLAY | BID | {"bids": [0, 3]}, "don't choose this landlord"),
        (BID | {"bids": []}, "turn to bid"),
        (BID | {"bids": [5]}, "bid 1"),
        (BID | {"hand": "33333" + "4" * 12}, "more of a rank"),
        (BID | {"rules": ["lucky"]}, "is no rule"),
        (PLAY | {"doubles": [1, 1, 1]}, "needs the rule"),
        (PLAY | DOUBLING | {"doubles": [4]}, "double 1"),
        (PLAY | DOUBLING | {"doubles": [2]}, "doubling is not over"),
        (PLAY | DOUBLING | {"doubles": [2], "plays": []}, "turn to double"),
        (PLAY | DOUBLING | {"doubles": [1, 1, 4]}, '"open" is missing'),
        (PLAY | DOUBLING | {"doubles": [1, 1, 4], "open": "6K"}, "this open hand"),
        ({}, '"seat" is missing'),
    ],
)
def test_an_impossible_request_is_refused(request_, message):
    with pytest.raises(MalformedError, match=message):
        read_position(Fields(request_))


def test_the_command_answers_each_line_and_goes_on_after_an_error():
    lines = [
        json.dumps(BID),
        "nonsense",
        json.dumps(PLAY | {"list": True, "hints": True, "unknown": 1}),
    ]
    done = subprocess.run(
        [*MANAGE, "bot", "--level", "novice"],
        input="\n".join(lines),
        capture_output=True,
        text=True,
        check=True,
    )
    bid, error, play = map(json.loads, done.stdout.splitlines())
    assert bid == {"bid": 3}
    assert error["error"].startswith("not JSON")
    assert play["legal"] == ["", "55", "AA", "22"]
    assert play["play"] in play["legal"]
    assert {"55", "AA", "22"} <= set(play["hints"]) <= set(play["legal"])


@pytest.mark.parametrize(
    ("listed", "clumped"), [({}, False), ({"rules": []}, False), ({"rules": ["clumped"]}, True)]
)
def test_a_deal_is_clumped_only_if_the_request_says_so(listed, clumped):
    class Spy(Novice):
        def play(self, position, rng, effort):
            self.rules = position.rules
            return super().play(position, rng, effort)

    answer(spy := Spy(), Fields(PLAY | {"hand": "55557777888JJJJ22"} | listed))
    assert spy.rules.clumped == clumped
