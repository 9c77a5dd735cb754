"""When the day turns, and when the site's time zone changes."""

import pytest
from django.utils.translation import override

from games.daily.models import DailyTry
from games.daily.results import streak
from games.models import Game
from games.tables.table import Table
from tests.support.games import advance
from tests.support.puzzles import AT_ONCE, daily_game, short_day

ENGLISH = {"Accept-Language": "en"}


@pytest.fixture(autouse=True)
def in_china(settings, db, set_clock):
    set_clock("2031-03-01T00:00Z")  # before any session is made
    settings.TIME_ZONE = "Asia/Shanghai"


@pytest.fixture
def play_at(user, set_clock):
    def play_at(moment):
        set_clock(moment)
        return daily_game(user, short_day()[0], AT_ONCE)

    return play_at


def test_practice_is_begun_only_by_a_button_that_says_so(user, me, set_clock):
    set_clock("2031-03-01T23:59+08:00")
    short_day()
    assert 'hx-post="/daily/2031-03-01/play/"' in me.get("/daily/").text
    set_clock("2031-03-02T00:01+08:00")
    assert me.post("/daily/2031-03-01/play/").url == "/daily/"
    assert not DailyTry.objects.exists()
    page = me.get("/daily/2031-03-01/", headers=ENGLISH).text
    assert "Practise deal 1" in page
    assert 'hx-post="/daily/2031-03-01/play/?practice=yes"' in page
    me.post("/daily/2031-03-01/play/?practice=yes")
    assert "Daily five · Practice" in me.get("/history/", headers=ENGLISH).text
    table = advance(Table.load(Game.objects.get().pk), AT_ONCE)
    assert "Daily five · Practice" in me.get("/history/", headers=ENGLISH).text
    assert "play/?practice=yes" in me.get(f"/games/{table.game.slug}/table/").text


def test_a_paused_deal_is_offered_after_midnight_and_leads_on_to_the_new_day(user, me, set_clock):
    set_clock("2031-03-01T23:59+08:00")
    table = daily_game(user, short_day()[0])
    address = table.game.get_absolute_url()
    assert address in me.get("/").text
    set_clock("2031-03-02T00:01+08:00")
    assert address in me.get("/").text
    assert address in me.get("/daily/").text
    advance(table, AT_ONCE)
    assert address not in me.get("/").text + me.get("/daily/").text
    assert 'id="again" class="button primary" href="/daily/"' in me.get(address).text
    assert "Practice" not in me.get("/history/", headers=ENGLISH).text


def test_someone_who_plays_each_morning_keeps_their_run_when_the_zone_changes(
    user, settings, play_at
):
    settings.TIME_ZONE = "UTC"
    play_at("2031-03-01T07:00+08:00")
    table = play_at("2031-03-02T07:00+08:00")  # the five of 1 March
    settings.TIME_ZONE = "Asia/Shanghai"
    with override("en"):
        assert table.kind.screen.title(table.game) == "Daily five 1/5"
    play_at("2031-03-03T07:00+08:00")
    play_at("2031-03-04T07:00+08:00")
    assert streak(user) == 4
    play_at("2031-03-06T07:00+08:00")
    assert streak(user) == 1


def test_a_run_lasts_as_long_as_the_old_zone_promised(user, settings, play_at, set_clock):
    settings.TIME_ZONE = "UTC"
    play_at("2031-03-01T12:00Z")
    settings.TIME_ZONE = "Asia/Shanghai"
    set_clock("2031-03-02T23:59Z")
    assert streak(user) == 1
    set_clock("2031-03-03T00:01Z")
    assert streak(user) == 0


@pytest.mark.parametrize("zones", [("UTC", "Asia/Shanghai"), ("Asia/Shanghai", "UTC")])
def test_a_day_begun_in_the_old_zone_still_counts(user, me, settings, set_clock, zones):
    set_clock("2031-03-01T17:00Z")
    settings.TIME_ZONE = zones[0]
    day = short_day()[0].day
    settings.TIME_ZONE = zones[1]
    me.post(f"/daily/{day}/play/")
    assert user.daily_tries.get().counts
