import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.moves import Leave
from games.models import Actor
from games.tables.moves import submit
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY
from tests.support.games import WIN_AT_ONCE, rigged


def win(user, **options):
    rigged(user, ONE_PLAY, *WIN_AT_ONCE, **options)


def lose_as_peasant(user):
    submit(rigged(user, ONE_PLAY, 0, 3), 0, Leave(), Actor.PLAYER)


def test_statistics_cover_the_games_since_the_last_reset(me, user):
    win(user)
    me.post("/reset/")
    win(user)
    win(user, tier="master")
    rigged(user, BOMB_AND_RUN, 1, 0, 0, "2222", "", "", "BR", "", "", "AA", "", "", "3456789TJQKA")
    lose_as_peasant(user)
    lose_as_peasant(user)
    page = me.get("/statistics/").context
    run, (novice, regular, master) = page["run"], page["records"]
    assert run.scores == [1000, 1120, 2320, 2480, 2450, 2420]
    assert (run.streak, run.most_wins, run.most_losses, page["bombs"], page["springs"]) == (
        -2,
        3,
        2,
        2,
        3,
    )
    assert (novice.as_landlord.percent, novice.as_peasant.percent, novice.in_all.games) == (
        100,
        0,
        4,
    )
    assert (regular.in_all.games, master.in_all.wins) == (0, 1)
    assert "4 局 · 胜率 50%" in me.get("/").text


def test_history_marks_a_forfeit_a_reset_and_house_rules(me, user):
    lose_as_peasant(user)
    me.post("/reset/")
    rigged(user, ONE_PLAY, 3, 2, 1, 1, WIN_AT_ONCE[1], doubling=True)
    page = me.get("/history/").text
    assert page.index("加倍") < page.index("从这里重新开始") < page.index("中途离开")
    (figures,) = me.get("/statistics/").context["by_rules"]
    assert (figures.doubling, figures.win_rate.wins, figures.net) == (True, 1, 180)


def test_a_reset_shows_on_one_page_only(me, user):
    win(user)
    me.post("/reset/")
    for _ in range(20):
        win(user)
    pages = [me.get("/history/", {"page": n}).text for n in (1, 2)]
    assert [page.count("从这里重新开始") for page in pages] == [0, 1]


def test_history_is_paged_newest_first(me, user):
    for _ in range(20):
        win(user)
    lose_as_peasant(user)
    first, second = (me.get("/history/", {"page": n}).context["page"] for n in (1, 2))
    assert [seat.change for seat in first] == [-30] + [120] * 19
    assert len(second) == 1


@pytest.mark.parametrize(
    "path", ["/", "/history/", "/statistics/", "/admin/games/game/", "/admin/games/ledgerentry/"]
)
def test_the_query_count_does_not_grow_with_the_games(admin_client, admin_user, path):
    counts = []
    admin_client.get(path)  # the day's first visit also renews the session
    for games in (1, 8):
        for _ in range(games):
            win(admin_user)
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
