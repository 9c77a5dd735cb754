"""One damaged game spoils no other."""

import json

import pytest

from games.scores import audit
from tests.support.deals import ONE_PLAY
from tests.support.games import WIN_AT_ONCE, rigged

HARMS = {
    "illegal move": lambda log: log.filter(verb="lay").update(seat=2),
    "no number": lambda log: log.filter(verb="bid").update(value="x"),
    "no deal": lambda log: log.filter(ply=0).delete(),
    "no log": lambda log: log.delete(),
    "no end": lambda log: log.filter(verb="lay").delete(),
}


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_game_is_named_and_the_others_arrive(me, user, caplog, harm):
    games = [rigged(user, ONE_PLAY, *WIN_AT_ONCE).game for _ in range(3)]
    damaged = games[1]
    HARMS[harm](damaged.actions.all())

    lines = [json.loads(line) for line in b"".join(me.get("/history/games.jsonl")).splitlines()]
    assert [line["game"] for line in lines] == [game.slug for game in games]
    assert ["error" in line for line in lines] == [False, True, False]
    assert damaged.slug in caplog.text
    assert all(me.get(page).status_code == 200 for page in ("/", "/history/", "/statistics/"))
    if harm != "no end":  # which is shown as far as it goes
        assert "记录已损坏" in me.get(f"/games/{damaged.slug}/").text
    else:
        assert me.get(f"/games/{damaged.slug}/").status_code == 200
    assert any(damaged.slug in problem for problem in audit.differences())
