import json
import select
import subprocess
from contextlib import suppress
from random import Random

import pytest
from django.core.management import call_command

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
        ({"format": 4}, "unknown format"),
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


@pytest.fixture
def verify_file(tmp_path, capsys):
    def verify_file(text, encoding="utf-8"):
        (tmp_path / "games.txt").write_text(text, encoding, newline="\r\n")
        with suppress(SystemExit):
            call_command("verify", tmp_path / "games.txt")
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return verify_file


NAMED = SPRING | {"names": ["阿明 }{"], "base": 10.0}
LINE, INDENTED = (json.dumps(NAMED, indent=one, ensure_ascii=False) for one in (None, "\t"))
LAYOUTS = {
    "indented": (INDENTED, 1),
    "wrapped": (LINE.replace('"hands"', '\n "hands"'), 1),
    "lines": (f"\n{LINE}\n\n{LINE}", 2),
    "downloads joined": (f"{INDENTED}{INDENTED}\n{INDENTED}", 3),
    "array": (json.dumps([NAMED] * 200), 200),
    "indented array": (json.dumps([NAMED] * 2, indent=0), 2),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gbk"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_records_are_read_however_they_were_saved(verify_file, layout, encoding):
    text, count = LAYOUTS[layout]
    assert verify_file(text, encoding) == [RESULT] * count


@pytest.mark.parametrize(
    ("text", "errors"),
    [
        ("", ["empty"]),
        ("\ufeff \n", ["empty"]),
        ("[]", ["no record"]),
        (INDENTED.replace('"plays": [', '"plays":'), ["not JSON"]),
        (json.dumps([NAMED] * 200)[:-1], ["not JSON"]),
        (f"[{LINE}, 7]", ["", "expected one JSON object"]),
        (f'{{"format": 1,\n{LINE}\n', ["not JSON", ""]),
        (f"// my best game\n{INDENTED}", ["not JSON", ""]),
    ],
    ids=["empty", "blank", "no items", "indented", "array", "item", "first line", "title"],
)
def test_one_fault_gets_one_error(verify_file, text, errors):
    for answer, error in zip(verify_file(text), errors, strict=True):
        assert error in answer["error"] if error else answer == RESULT


def test_the_indented_download_is_read_from_standard_input():
    assert run_verify(stdin=INDENTED.encode("utf-16")) == (0, [RESULT])


def test_each_line_is_answered_before_the_next_is_sent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*MANAGE, "verify"], env=site_environment(), **pipes) as verify:
        for line, key in [(LINE, "scores"), ("{", "error"), (LINE, "scores")]:
            verify.stdin.write(f"{line}\n".encode())
            verify.stdin.flush()
            assert select.select([verify.stdout], [], [], 60)[0]
            assert key in json.loads(verify.stdout.readline())


def test_every_line_gets_one_answer_and_a_refusal_fails_the_run():
    lines = [json.dumps(SPRING), "[" * 50_000, "x" * 200_000, "", "7", json.dumps(SPRING)]
    status, answers = run_verify(stdin="\n".join(lines).encode())
    errors = ["nested too deeply", "longer than 65536 bytes", "expected one JSON object"]
    assert (status, answers) == (1, [RESULT, *({"error": error} for error in errors), RESULT])
