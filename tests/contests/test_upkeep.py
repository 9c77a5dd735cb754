"""Contests in merging, deletion, `audit`, `tidy` and the admin."""

from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from accounts.guests import merge_guest
from ddzsite.common.refusals import RefusalError
from games.contests.models import Contest, ContestDeal, ContestTry
from games.models import Game, Seat, SharedDeal
from tests.support.games import new_user, signed_in

from .support import (
    begin_own_deal,
    make_contest,
    panel,
    people,
    play_own_deal,
    play_round,
    post,
    started,
    vanish,
)

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("no_shared_server")]


def test_of_two_merged_entrants_tries_the_one_begun_first_stands(user):
    guest = new_user(is_guest=True)
    contest = make_contest(guest, user, form="own_time")
    guests_first = play_own_deal(guest, contest).game
    play_own_deal(user, contest)
    accounts_second = begin_own_deal(user, contest)
    scouted = play_own_deal(guest, contest).game
    merge_guest(guest.pk, user)

    entrant = contest.entrants.get()
    assert (entrant.user, entrant.is_organiser) == (user, True)
    assert {one.seat.game for one in entrant.tries.all()} == {guests_first, accounts_second}
    assert {seat.game for seat in user.seats.all()} == {guests_first, accounts_second}
    assert signed_in(user).get(scouted.get_absolute_url()).status_code == 403
    call_command("audit")


def test_merging_is_refused_while_both_are_seated(user):
    guest = new_user(is_guest=True)
    contest = started([user, guest])
    with pytest.raises(RefusalError):
        merge_guest(guest.pk, user)
    assert contest.entrants.count() == 2


def test_a_finished_contest_is_changed_by_no_merge_and_its_games_stay_shared(user):
    guest = new_user(is_guest=True)
    play_round(contest := started([user, guest]))
    download = f"{contest.get_absolute_url()}contest.json"
    before = Client().get(download).json()["entrants"]
    merge_guest(guest.pk, user)
    assert Client().get(download).json()["entrants"] == before
    replay = user.seats.first().game.get_absolute_url()
    signed_in(user).post(f"{replay}share/", {"shared": "no"})
    assert Client().get(replay).status_code == 200
    call_command("audit")


@pytest.mark.parametrize("form", ["together", "own_time"])
def test_a_deleted_organiser_forfeits_nothing_leaves_no_name_and_is_succeeded(form):
    organiser, second, _third = users = people(3)
    contest = started(users, form=form)
    if form == "own_time":
        play_own_deal(organiser, contest)
        begin_own_deal(organiser, contest)
    organiser.delete()
    assert contest.entrants.get(is_organiser=True).user == second
    assert not Game.objects.filter(forfeit__isnull=False).exists()
    assert not Game.objects.filter(outcome="abandoned").exists()
    if form == "together":
        play_round(contest)
        assert contest.stage == "finished"
    assert "已注销玩家" in panel(second, contest, "standings")
    for rows in (Seat.objects, contest.entrants):
        assert not rows.filter(nickname=organiser.username).exists()
    call_command("audit")


@pytest.mark.parametrize(
    ("model", "damage"), [(ContestTry, {"score": 77777}), (ContestDeal, {"server_seed": "0"})]
)
def test_audit_finds_a_changed_score_or_seed(user, model, damage):
    play_own_deal(user, make_contest(user, form="own_time"))
    model.objects.update(**damage)
    with pytest.raises(CommandError):
        call_command("audit")


def test_tidy_deletes_the_unplayed_ends_the_deserted_and_keeps_results():
    users, long_ago = people(3), timezone.now() - timedelta(days=31)
    make_contest(users[0])
    played = make_contest(users[1], form="own_time")
    play_own_deal(users[1], played)
    deserted = started(users[2:], length=6)
    vanish(users[2])
    play_round(deserted)
    Contest.objects.update(created_at=long_ago)
    Contest.objects.filter(pk=deserted.pk).update(next_round_at=long_ago)
    fresh = make_contest(users[0])
    call_command("tidy")
    stages = {one: one.stage for one in Contest.objects.all()}
    assert stages == {played: "running", deserted: "finished", fresh: "coming"}
    assert SharedDeal.objects.count() == 9


def test_a_contest_that_is_called_off_sends_its_pages_away(user):
    contest = make_contest(user)
    assert post(user, contest, "end").url == panel(user, contest, "status") == "/contests/"
    assert post(user, contest, "end").status_code == 404


def test_names_stay_text_on_every_page_and_in_the_admin():
    name = '<i x="">&%(a)s'
    organiser, other = new_user(is_staff=True, is_superuser=True), new_user()
    contest = make_contest(organiser, name=name, nickname=f"{name}1", form="own_time")
    post(other, contest, "enter", nickname=f"{name}2")
    for user in (organiser, other):
        play_own_deal(user, contest)
    url, admin = contest.get_absolute_url(), "/admin/games/contest/"
    for path in ("/", "/contests/", url, f"{url}projector/", f"{url}deals/1/", admin):
        page = signed_in(organiser).get(path).text
        assert "&lt;i x=&quot;&quot;&gt;&amp;%(a)s" in page, path
        assert "<i x=" not in page, path
    assert "&amp;%(a)s2" in signed_in(organiser).get(f"{admin}{contest.pk}/change/").text


def test_a_contest_whose_only_entrant_is_deleted_goes_to_the_next_who_enters(user):
    contest = make_contest(organiser := new_user())
    organiser.delete()
    post(user, contest, "enter", nickname="阿明")
    assert "开始比赛" in panel(user, contest, "status")
