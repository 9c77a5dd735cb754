import re

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.friends.models import Match, Standing
from games.models import Actor, Game
from games.scores.models import LedgerEntry
from games.tables.log import last_deal
from games.tables.moves import submit
from games.tables.table import Table
from tests.support.deals import random_move
from tests.support.games import CHANCE, friends_game, new_user, next_deal, play_out, signed_in

from .support import panel, post, result_panel, seen_by

pytestmark = pytest.mark.django_db


@pytest.fixture
def match(user):
    tables = [play_out(friends_game(user, new_user("小红"), match_length=3))]
    room = tables[0].game.room
    tables += [play_out(next_deal(room), seed) for seed in (1, 2)]
    return tables[0].game.match, tables


def test_a_match_ends_on_a_scoreboard_that_equals_its_deals_and_touches_no_score(me, user, match):
    match, tables = match
    assert match.get_absolute_url() in result_panel(user, tables[-1].game)
    page = me.get(match.get_absolute_url())
    totals = [sum(table.seats[index].change for table in tables) for index in range(3)]
    rows = page.context["rows"]
    assert {one.name: int(one.value) for one in rows} == dict(
        zip(["阿明", "小红", "电脑"], totals, strict=True)
    )
    assert int(rows[0].value) == max(totals[:2])
    assert f"×{max(table.game.multiplier for table in tables)}" in page.context["highlights"][0][1]
    assert "再来一场" in page.text
    assert not LedgerEntry.objects.exists()


def test_a_highlight_names_both_who_share_it(me, user):
    match = play_out(friends_game(user, new_user("Bo"), new_user("Cy"))).game.match
    Standing.objects.update(total=30, biggest_win=30)
    Standing.objects.filter(place__user=user).update(total=-60, biggest_win=0)
    assert "Bo / Cy +30" in me.get(match.get_absolute_url()).text


def test_the_audit_finds_a_total_that_is_not_the_sum_of_its_deals(match):
    call_command("audit")
    Standing.objects.filter(place=None).update(wins=99)
    with pytest.raises((CommandError, SystemExit)):
        call_command("audit")


def test_a_long_match_costs_no_more_queries_and_shows_its_deals_a_page_at_a_time(
    me, user, monkeypatch
):
    monkeypatch.setattr("games.friends.views.scoreboard.DEALS_A_PAGE", 2)
    game = play_out(friends_game(user)).game
    addresses = game.room.get_absolute_url(), game.match.get_absolute_url()

    def queries():
        with CaptureQueriesContext(connection) as made:
            return [me.get(address).status_code for address in addresses], len(made)

    queries()
    at_first = queries()
    for seed in range(5):
        play_out(next_deal(game.room), seed)
    assert queries() == at_first
    for query, numbers in (({}, [5, 6]), ({"page": 1}, [1, 2]), ({"page": "x"}, [1, 2])):
        assert [deal["number"] for deal in me.get(addresses[1], query).context["deals"]] == numbers


def test_a_rematch_starts_from_nothing(user, match):
    match, _ = match
    assert next_deal(match.room).game.match != match
    assert seen_by(user, match.room)["me"].total == 0


def test_a_scoreboard_is_private_until_a_player_shares_it_and_shows_no_way_in(me, match):
    match, tables = match
    address, stranger = match.get_absolute_url(), signed_in(new_user())
    assert [one.get(address).status_code for one in (Client(), stranger)] == [404, 404]
    assert stranger.post(f"{address}share/", {"shared": "yes"}).status_code == 403
    me.post(f"{address}share/", {"shared": "yes"})
    page = Client().get(address).text
    assert "小红" in page
    assert not any(secret in page for secret in (match.room.slug, tables[0].game.slug))
    me.post(f"{address}share/")
    assert Client().get(address).status_code == 404


def test_history_groups_a_match_and_names_the_friends(me, match):
    (entry,) = me.get("/history/").context["entries"]
    assert (entry.match, entry.friends, len(entry.seats)) == (Match.objects.get(), ["小红"], 3)


def test_a_tally_follows_its_player_to_another_seat_and_all_add_up(user):
    friend, newcomer = new_user("小红"), new_user()
    first = play_out(friends_game(user, friend))
    room = first.game.room

    def totals():
        shown = re.sub(r"<[^>]*>|累计|房主|[未已]准备|·", " ", panel(user, room, "people"))
        return {name: int(total) for name, total in re.findall(r"(\S+)\s+([-+]\d+|0)\s", shown)}

    post(signed_in(friend), room, "leave")
    assert (totals()["小红"], sum(totals().values())) == (first.seats[1].change, 0)
    post(signed_in(newcomer), room, "join", nickname="小刚")
    post(signed_in(friend), room, "join", nickname="红红")
    second = play_out(next_deal(room))
    assert totals()["红红"] == first.seats[1].change + second.seats[2].change
    assert sum(totals().values()) == 0


def test_someone_who_left_keeps_their_name_in_the_replay(me, user):
    friend = new_user("小红")
    table = play_out(friends_game(user, friend), until=lambda state: len(state.turns) == 6)
    left_at = len(last_deal(table.game)) - 1
    post(signed_in(friend), table.game.room, "leave")
    table = Table.load(table.game.pk)
    while (turn := table.state.turn) is not None:
        actor = Actor.BOT if table.seats[turn].bot else Actor.PLAYER
        table = submit(table, turn, random_move(table.state, CHANCE), actor)
    before, after = (
        me.get(Game.objects.get().get_absolute_url(), {"step": step}).context["parts"]["seat_right"]
        for step in (left_at, 999)
    )
    assert ("小红" in before.html, "代打" in before.html) == (True, False)
    assert ("小红" in after.html, "代打" in after.html) == (True, True)
