import pytest

from tests.benchmarks.survey import commands, pages, sockets


@pytest.mark.parametrize("part", [pages, sockets, commands])
def test_the_speed_survey_has_every_address_and_command(part):
    assert part.missing() == set()
