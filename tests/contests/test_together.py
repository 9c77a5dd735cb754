"""A contest that is played at many tables at once."""

import pytest
from django.core.management import call_command

from games.contests.models import Contest, ContestTry
from games.engine.fields import Fields
from games.engine.records import verify_record
from games.models import Actor, Seat
from games.scores.models import LedgerEntry
from games.tables.table import Table
from tests.support.games import advance, new_user, signed_in

from .support import (
    advanced,
    downloaded,
    finish,
    games_under_way,
    make_contest,
    panel,
    people,
    play_round,
    post,
    standings_from,
    started,
    vanish,
)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_shared_server")]


def seat_of(user):
    return Seat.objects.filter(user=user).latest("pk")


@pytest.mark.parametrize(
    ("count", "rules"), [(1, {}), (5, {"doubling": 1, "wild": 1, "clumped": 1})]
)
def test_the_standings_follow_from_a_download_whose_records_verify(own_workers, count, rules):
    users = people(count)
    contest = started(users, length=6, **rules)
    shown = signed_in(users[0]).get(contest.get_absolute_url()).text
    for game in games_under_way(contest)[3:4]:  # those before it are master's
        advance(Table.load(game.pk), 0, 0, 0)
    play_round(contest)
    play_round(contest)

    assert contest.stage == "finished"
    download = downloaded(users[0], contest)
    assert {"passed", "entrants"} in map(set, download["deals"][0]["tables"])
    listed = {one["name"]: (one["place"], round(one["percent"], 1)) for one in download["entrants"]}
    assert listed == standings_from(download)
    seeds = set()
    for deal in download["deals"]:
        assert deal["commitment"] in shown
        assert [None] * 3 in [table["entrants"] for table in deal["tables"]]  # someone is alone
        for record in (table["record"] for table in deal["tables"] if "record" in table):
            assert verify_record(Fields(record))["shuffle"] == "verified"
            assert set(record.get("rules", ())) == set(rules)
            assert record["shuffle"]["commitment"] == deal["commitment"]
            seeds.add((deal["number"], record["shuffle"]["server_seed"]))
        page = signed_in(users[0]).get(f"{contest.get_absolute_url()}deals/{deal['number']}/")
        assert "高手" in page.text
    assert len({seed for _, seed in seeds}) == len(seeds)
    assert not LedgerEntry.objects.exists()
    call_command("audit")


def test_only_the_organiser_starts_it_and_everyone_is_taken_to_their_table():
    organiser, other = people(2)
    contest = make_contest(organiser, other)
    assert post(other, contest, "start").status_code == 403
    assert advanced(contest).stage == "coming"
    for _tap in range(2):
        post(organiser, contest, "start")
        advanced(contest)
    assert ContestTry.objects.count() == 2
    game = seat_of(other).game
    for name in ("status", "notice", "next"):
        assert panel(other, contest, name) == game.get_absolute_url()
    # A page that was opened during the deal, such as the help, only says so.
    assert f'data-subject="{game.slug}"' in signed_in(other).get("/help/").text
    assert f'href="{game.get_absolute_url()}"' in panel(other, contest, "notice", game.slug)


def test_a_table_pauses_between_deals_and_waits_for_no_other_until_the_round_ends(settings):
    settings.PAUSE_SCALE = 1
    users = people(6)
    contest = started(users, length=6)
    finish(first := seat_of(users[0]).game)
    assert advanced(contest).due_at is not None
    assert seat_of(users[0]).game == first
    assert 'data-seconds="8"' in panel(users[0], contest, "next", first.slug)
    settings.PAUSE_SCALE = 0
    for number in (2, 3):
        advanced(contest)
        assert seat_of(users[0]).game.shared_deal.in_contest.number == number
        finish(seat_of(users[0]).game)
    assert advanced(contest).round == 1
    assert "还有 1 桌" in panel(users[0], contest, "status")


def test_nobody_waits_for_who_has_gone_and_who_comes_is_seated_next():
    stays, vanishes, leaves, absent = users = people(4)
    contest = make_contest(*users, length=9)
    vanish(absent)
    post(stays, contest, "start")
    game = advanced(contest) and seat_of(stays).game
    assert {seat.user for seat in game.seats.all()} == {stays, vanishes, leaves}
    vanish(vanishes)
    Table.load(game.pk).kind.leaving.leave(game, leaves, 0)
    post(late := new_user(), contest, "enter", nickname="迟到")
    assert "下一轮" in panel(late, contest, "status")
    for _deal in range(3):
        assert [seat_of(user).autopilot for user in users[:3]] == [False, True, True]
        assert "/table/" not in panel(leaves, contest, "notice")
        finish(*games_under_way(contest))
        advanced(contest)

    def seated():
        return {
            one.entrant.user for one in contest.deals.get(number=3 * contest.round - 2).tries.all()
        }

    assert seated() == {stays, late}
    post(leaves, contest, "come-back")
    signed_in(absent).get(contest.get_absolute_url())
    play_round(contest)
    assert seated() == {stays, late, leaves, absent}
    assert not ContestTry.objects.filter(seat__game__forfeit__isnull=False).exists()


def test_a_round_with_nobody_there_starts_when_someone_is(user):
    contest = started([user], length=6)
    vanish(user)
    play_round(contest)
    assert (contest.round, contest.due_at) == (1, None)
    signed_in(user).get(contest.get_absolute_url())
    assert Contest.objects.get().due_at is not None
    assert advanced(contest).round == 2


def test_an_organiser_may_only_organise_and_end_it_between_rounds(settings):
    organiser, player = people(2)
    contest = make_contest(organiser, player, length=9)
    post(organiser, contest, "sit-out")
    post(organiser, contest, "start")
    advanced(contest)
    assert not organiser.seats.exists()
    assert organiser.username not in panel(player, contest, "standings")
    assert post(organiser, contest, "end").status_code == 409
    vanish(player)
    play_round(contest)
    post(organiser, contest, "end")
    contest.refresh_from_db()
    assert (contest.stage, contest.length, contest.deals.count()) == ("finished", 3, 3)
    call_command("audit")


def test_a_removed_entrants_table_plays_on_and_they_stay_out():
    organiser, removed, other = users = people(3)
    contest = started(users)
    seat, form = seat_of(removed), {"id": removed.entrants.get().pk}
    assert post(other, contest, "remove", **form).status_code == 403
    post(organiser, contest, "remove", **form)
    seat.refresh_from_db()
    assert (seat.user, seat.autopilot) == (None, True)
    assert post(removed, contest, "enter", nickname="又来了").status_code == 403
    play_round(contest)
    assert contest.stage == "finished"
    assert removed.username not in panel(other, contest, "standings")
    assert not seat.game.actions.filter(actor=Actor.HOUSE).exists()


def test_an_entrant_may_sit_out_before_the_start_which_the_big_screen_offers_the_organiser():
    organiser, busy = people(2)
    contest = make_contest(organiser, busy)
    offered = ["开始比赛" in panel(one, contest, "progress") for one in (organiser, busy, None)]
    assert offered == [True, False, False]
    assert "/sit-out/" in panel(busy, contest, "controls")
    post(busy, contest, "sit-out")
    assert "/come-back/" in panel(busy, contest, "status")
    post(organiser, contest, "start")
    assert (advanced(contest).round, busy.seats.exists()) == (1, False)
