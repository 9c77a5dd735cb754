import shlex
import sys
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from tests.support.servers import MANAGE

from .released import released_arrays


def arena(*arguments):
    out = StringIO()
    call_command("arena", *arguments, stdout=out)
    return {line[:14].strip(): line[15:] for line in out.getvalue().splitlines()}


def test_a_bot_ties_with_itself_through_the_protocol():
    program = shlex.join([*MANAGE, "bot", "--level", "novice"])
    for options in ([], ["--mode", "rob", "--doubling", "--clumped"], ["--doubling"]):
        report = arena("novice", program, "--deals", "15", *options)
        assert (report["share of wins"], report["mean score"]) == ("0.500 ± 0.000", "0.000 ± 0.000")


@pytest.mark.slow
def test_the_shipped_network_outplays_the_novice_and_a_seed_repeats():
    first, again = (arena("regular", "novice", "--deals", "150")["share of wins"] for _ in range(2))
    assert first == again
    assert float(first.split()[0]) > 0.55


@pytest.mark.parametrize("baseline", ["never-double", "always-double"])
def test_doubling_by_expected_score_outscores_a_fixed_factor(baseline):
    options = "--mode", "points", "--doubling", "--cards", "novice", "--deals", "150"
    assert float(arena("master", baseline, *options)["mean score"].split()[0]) > 0


def test_two_generations_of_weights_can_meet(tmp_path):
    np.savez(tmp_path / "untrained.npz", **released_arrays())
    report = arena("regular", f"regular:{tmp_path / 'untrained.npz'}", "--clumped", "--deals", "30")
    assert float(report["share of wins"].split()[0]) > 0.6


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("master:no-such-file", "holds no weights"),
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
