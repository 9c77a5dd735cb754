import json
import subprocess
from random import Random

import pytest

from games.engine.bidding import Mode
from games.engine.dealing import Shuffle
from games.engine.errors import MalformedError
from games.engine.fields import Fields
from games.engine.moves import Leave
from games.engine.records import verify_record, write_record
from games.engine.rules import Rules
from tests.support.deals import ONE_PLAY, played
from tests.support.servers import MANAGE, site_environment

SPRING = write_record(played(ONE_PLAY, 3, "33344455566677789TJQ"))
RESULT = {"landlord": 0, "multiplier": 6, "scores": [120, -60, -60], "shuffle": "absent"}
SHUFFLE = Shuffle("a" * 64, ("b" * 32,), 1)
SHUFFLED = write_record(
    played(SHUFFLE.deal(Rules()), 1, 0, 0, mode=Mode.ROB).apply(1, Leave()), SHUFFLE
)


def run_verify(*arguments, stdin=b""):
    unreachable = site_environment(DATABASE_URL="sqlite:////no/such/folder/db")
    done = subprocess.run(
        [*MANAGE, "verify", *arguments],
        input=stdin,
        capture_output=True,
        env=unreachable,
        check=False,
    )
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3}, "unknown format"),
        ({"base": 0}, "positive"),
        ({"base": True}, "whole number"),
        ({"mode": "x"}, "points, rob"),
        ({"first": 3}, "seat 0, 1 or 2"),
        ({"bottom": "Ts Ts Ts"}, "dealt twice"),
        ({"bottom": "10s"}, "not a card"),
        ({"bids": [0, 0, 0]}, "no landlord"),
        ({"bids": [3, 0]}, "bid 2: the bidding is over"),
        ({"plays": ["R"]}, "play 1: seat 0 does not hold R"),
        ({"plays": []}, "not over"),
        ({"forfeit": 1}, "forfeit: the game is over"),
        ({"result": {"multiplier": 3}}, "should be 6"),
    ],
)
def test_a_broken_record_is_refused_by_name(change, message):
    with pytest.raises(MalformedError, match=message):
        verify_record(Fields(SPRING | change))


def test_a_shuffle_is_checked_if_there_is_one():
    assert verify_record(Fields(SHUFFLED))["shuffle"] == "verified"
    assert verify_record(Fields(SPRING)) == RESULT


@pytest.mark.parametrize(
    "change",
    [{"server_seed": "c" * 64}, {"client_seeds": ["c" * 32]}, {"redeals": 0}, {"commitment": "0"}],
)
def test_a_changed_seed_is_refused(change):
    with pytest.raises(MalformedError, match="shuffle"):
        verify_record(Fields(SHUFFLED | {"shuffle": SHUFFLED["shuffle"] | change}))


def test_a_swapped_card_is_refused():
    a, b, c = (hand.split() for hand in SHUFFLED["hands"])
    index = Random(0).randrange(17)
    a[index], b[index] = b[index], a[index]
    with pytest.raises(MalformedError, match="another deal"):
        verify_record(Fields(SHUFFLED | {"hands": list(map(" ".join, (a, b, c)))}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_however_an_editor_saved_it(tmp_path, encoding):
    text = json.dumps(SPRING | {"names": ["阿明"], "base": 10.0}, indent="\t", ensure_ascii=False)
    (tmp_path / "game.json").write_text(text, encoding, newline="\r\n")
    assert run_verify(str(tmp_path / "game.json")) == (0, [RESULT])


def test_every_line_gets_one_answer_and_a_refusal_fails_the_run():
    lines = [json.dumps(SPRING), "[" * 50_000, "x" * 200_000, "", "7", json.dumps(SPRING)]
    status, answers = run_verify(stdin="\n".join(lines).encode())
    errors = ["nested too deeply", "longer than 65536 bytes", "expected one JSON object"]
    assert (status, answers) == (1, [RESULT, *({"error": error} for error in errors), RESULT])
