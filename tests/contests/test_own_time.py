"""A contest that each entrant plays alone, before a deadline."""

from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.core.management import call_command
from django.utils import timezone

from games import workers
from games.bots.bot import Level
from games.contests.comparison import compare
from games.contests.models import Contest, ContestTry
from games.contests.results import Results
from games.models import SharedDeal
from games.tables.automatic import decide
from games.tables.moves import submit
from games.tables.schedule import DueMove
from games.tables.table import Table
from tests.support.games import advance, new_user, signed_in

from .support import (
    CHOICES,
    begin_own_deal,
    downloaded,
    finish,
    make_contest,
    panel,
    people,
    play_own_deal,
    post,
    standings_from,
)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_shared_server")]


def test_everyone_has_one_try_in_the_same_seat_which_moves_round(own_workers):
    users = people(3)
    contest = make_contest(*users, form="own_time")
    assert begin_own_deal(users[0], contest) == begin_own_deal(users[0], contest)
    for number in range(3):
        tables = [play_own_deal(user, contest) for user in users[: 3 - number]]
        assert {table.seat_of(u.pk).index for table, u in zip(tables, users, strict=False)} == {
            number
        }
        assert len({table.state.deal for table in tables}) == 1
    assert post(users[0], contest, "play").url == contest.get_absolute_url()

    download = downloaded(users[0], contest)
    assert [len(deal["tables"]) for deal in download["deals"]] == [3, 2, 2]  # the last with master
    listed = {one["name"]: (one["place"], round(one["percent"], 1)) for one in download["entrants"]}
    assert listed == standings_from(download)
    assert ["tables" in deal for deal in downloaded(users[2], contest)["deals"]] == [
        True,
        False,
        False,
    ]


def test_a_deal_finished_after_the_deadline_gives_nothing():
    early, late = people(2)
    contest = make_contest(early, late, form="own_time")
    play_own_deal(early, contest)
    game = begin_own_deal(late, contest)
    Contest.objects.update(ends_at=timezone.now())
    SharedDeal.objects.update(opens_at=timezone.now())
    finish(game)
    assert "不计" in panel(late, contest, "next", game.slug)
    compared = {hand.entrant_id for hand in Results(contest).points(1)}
    assert compared == {early.entrants.get().pk, None}
    assert post(late, contest, "play").status_code == 409
    assert post(new_user(), contest, "enter", nickname="太晚").status_code == 409
    assert signed_in(new_user()).get(f"{contest.get_absolute_url()}deals/3/").status_code == 200
    call_command("audit")


def test_master_answers_the_same_bids_doubles_and_wild_plays_alike(own_workers, monkeypatch):
    users = people(2)
    contest = make_contest(*users, form="own_time", doubling=1, wild=1)

    def played(user):
        table = advance(Table.load(begin_own_deal(user, contest).pk), 1)  # so that it is played
        while (seat := table.state.turn) is not None:
            move = async_to_sync(decide)(table, DueMove("bot", seat, 0, Level.MASTER))
            table = submit(table, seat, *move)
        return table.state

    first = played(users[0])
    monkeypatch.delattr(workers, "choose")  # every answer must now come from the store
    assert played(users[1]) == first
    assert first.doubling
    assert first.wild


def test_each_game_says_where_it_first_parted_from_the_viewers():
    users = people(3)
    contest = make_contest(*users, form="own_time")
    for user, bids in zip(users, [(0, 0, 0), (0, 2), (0, 0, 0)], strict=True):
        finish(advance(Table.load(begin_own_deal(user, contest).pk), *bids).game)
    deal, viewer = contest.deals.first(), users[0].entrants.get()
    (rows,) = compare(Results(contest), deal, viewer).values()
    own, other, same = sorted(rows, key=lambda row: row.entrant.pk)
    assert (own.is_reference, own.parting, same.parting) == (True, None, None)
    assert (other.parting.step, other.parting.instead_of) == (1, "不叫")
    assert "2" in other.parting.made
    client = signed_in(users[0])
    assert (link := f"/games/{other.hand.game}/?step=1") in client.get(deal.get_absolute_url()).text
    assert client.get(link).status_code == 200


@pytest.mark.parametrize(
    "bad", [{"length": 4}, {"length": 27}, {"name": ""}, {"name": "长" * 21}, {"hours": 9999}]
)
def test_a_bad_choice_makes_no_contest(me, bad):
    assert "errorlist" in me.post("/contests/", CHOICES | {"nickname": "阿明"} | bad).text
    assert not Contest.objects.exists()


def test_the_limits_of_entrants_names_and_contests(user, me, monkeypatch):
    contest = make_contest(user, form="own_time")
    assert timedelta(hours=23) < contest.ends_at - timezone.now() < timedelta(hours=24)
    assert post(new_user(), contest, "enter", nickname="阿明").status_code == 409
    for number in range(118):
        contest.entrants.create(nickname=number)
    assert post(new_user(), contest, "enter", nickname="最后").status_code == 302
    assert "120" in post(new_user(), contest, "enter", nickname="多余").text
    assert contest.entrants.count() == 120
    monkeypatch.setattr("games.contests.organising.MOST_UNFINISHED", 1)
    statuses = [
        me.post("/contests/", CHOICES | {"nickname": "阿明"}).status_code for _ in range(10)
    ]
    assert statuses == [409] * 9 + [429]
    assert not ContestTry.objects.exists()
