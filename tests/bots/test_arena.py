import shlex
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.servers import MANAGE


def arena(*arguments):
    out = StringIO()
    call_command("arena", *arguments, stdout=out)
    return {line[:14].strip(): line[15:] for line in out.getvalue().splitlines()}


def test_a_bot_ties_with_itself_through_the_protocol():
    program = shlex.join([*MANAGE, "bot", "--level", "novice"])
    for options in ([], ["--mode", "rob"]):
        report = arena("novice", program, "--deals", "15", *options)
        assert (report["share of wins"], report["mean score"]) == ("0.500 ± 0.000", "0.000 ± 0.000")


def test_the_shipped_network_outplays_the_novice_and_a_seed_repeats():
    first, again = (arena("regular", "novice", "--deals", "150")["share of wins"] for _ in range(2))
    assert first == again
    assert float(first.split()[0]) > 0.55


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("no-such-program", "can't be run"),
        (f"{sys.executable} -c pass", "wrong answer"),
        (
            f"""{sys.executable} -uc 'for _ in open(0): print("{{\\"play\\": \\"BR\\"}}")'""",
            "wrong answer",
        ),
    ],
)
def test_a_broken_entrant_is_named_as_such(program, message):
    with pytest.raises(CommandError, match=message):
        arena(program, "novice", "--deals", "3")
