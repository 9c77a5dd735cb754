"""A club's week: match points, and standings that never change once it is over."""

import pytest
from django.core.management import call_command

from accounts.guests import merge_guest
from games.clubs import membership, weeks
from games.clubs.models import ClubScore, WeekStanding
from games.daily import tries
from games.tables.table import Table
from tests.support.games import advance, new_user, play_out, signed_in
from tests.support.puzzles import AT_ONCE, daily_game, short_day

from .support import club_of, days_later, finish_daily, week_of

pytestmark = pytest.mark.django_db


def test_the_week_is_the_sum_of_match_points_and_ties_share_a_place(me, user):
    others = [new_user(name) for name in "BCD"]
    club, (first, second, third, *_) = club_of(user, *others, new_user("idle")), short_day()
    for one, score in zip([user, *others], (12, 6, 6, -6), strict=True):
        finish_daily(one, first, score)
    finish_daily(new_user("stranger"), first, 100)
    assert week_of(club) == [(1, "阿明", 100), (2, "B", 50), (2, "C", 50), (4, "D", 0)]
    for one, score in ((others[2], 9600), (others[0], 6)):  # a huge bomb wins one deal
        finish_daily(one, second, score)
    finish_daily(others[1], third, -6)  # with nobody to compare
    assert week_of(club) == [(1, "阿明", 100), (1, "C", 100), (1, "D", 100), (4, "B", 50)]
    page = me.get(club.get_absolute_url()).text
    assert ("+9600" in page, "stranger" in page, ">idle</th>" in page) == (True, False, True)


def test_a_real_deal_counts_for_a_member_and_for_one_who_joins_later_and_is_audited(user):
    club, deal, newcomer = club_of(user), short_day()[0], new_user("B")
    for one in (user, newcomer):
        daily_game(one, deal, AT_ONCE)
    membership.join(club, newcomer, "B", "")
    assert week_of(club) == [(1, "阿明", 50), (1, "B", 50)]
    call_command("audit")
    ClubScore.objects.update(score=1)
    assert len(list(weeks.differences())) == 2


def test_a_week_that_is_over_never_changes(user, monkeypatch):
    late, leaver, deleted = new_user("late"), new_user("leaver"), new_user("deleted")
    club, deal = club_of(user, late, leaver, deleted), short_day()[0]
    for one, score in ((user, 6), (leaver, 12), (deleted, -6)):
        finish_daily(one, deal, score)
    paused, monday = tries.begin(late, deal), club.open_week
    days_later(monkeypatch, 7)
    membership.leave(leaver.club_places.get())
    advance(Table.load(paused.seat.game_id), AT_ONCE)
    deleted.delete()
    browser = signed_in(user)
    rows = browser.get(f"/c/{club.slug}/weeks/{monday}/").context["rows"]
    assert [(row.name, row.value) for row in rows] == [
        ("leaver", "100"),
        ("阿明", "50"),
        ("已注销玩家", "0"),
    ]
    assert (week_of(club), list(weeks.differences())) == ([], [])
    assert "leaver" in browser.get(club.get_absolute_url()).text.partition("往期周冠军")[2]
    WeekStanding.objects.filter(rank=2).update(rank=1)
    assert len(list(weeks.differences())) == 1


def test_a_guest_who_signs_in_has_one_place_with_the_results_and_role_of_both(user):
    guest, other = new_user("guest", is_guest=True), new_user("B")
    club, (first, second, *_) = club_of(guest, user, other), short_day()
    for one, deal, score in ((guest, first, 6), (user, second, 6), (other, first, 0)):
        finish_daily(one, deal, score)
    merge_guest(guest.pk, user)
    assert week_of(club) == [(1, "guest", 150), (2, "B", 0)]
    assert user.club_places.get().is_owner


def test_the_download_of_ones_data_has_ones_places_and_weeks_and_nobody_elses(user, monkeypatch):
    club = club_of(user, other := new_user("somebody"))
    for one in (user, other):
        finish_daily(one, short_day()[0] if one == user else user.daily_tries.get().deal, 6)
    days_later(monkeypatch, 7)
    call_command("tidy")
    assert "/my-data.json" in signed_in(user).get("/accounts/").text
    answer = signed_in(user).get("/my-data.json")
    data = answer.json()
    assert (data["clubs"][0]["club"], data["club_weeks"][0]["points"]) == (club.name, 50)
    assert "somebody" not in answer.text


def test_a_try_that_a_merge_drops_is_no_result(user):
    guest, deal = new_user("guest", is_guest=True), short_day()[0]
    club = club_of(user)
    tries.begin(user, deal)
    begun = daily_game(guest, deal, "8")
    merge_guest(guest.pk, user)
    assert week_of(club) == []
    result = play_out(Table.load(begun.game.pk)).seats[0].change
    assert ClubScore.objects.get().score == result
