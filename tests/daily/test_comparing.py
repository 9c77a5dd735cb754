"""A day's results beside those of friends."""

import re

import pytest
from django.utils.html import strip_tags

from accounts.guests import merge_guest
from games.daily.friends import friends_on
from games.daily.models import DailyDeal
from tests.support.games import new_user, signed_in
from tests.support.puzzles import AT_ONCE, daily_game, short_day


@pytest.fixture
def day(db, set_clock):
    set_clock("2031-03-01T12:00Z")
    deals = short_day()
    DailyDeal.objects.update(master_change=40)
    return deals


def link_of(user):
    return f"/daily/2031-03-01/?with={user.daily_tries.earliest('pk').slug}"


def words(client, address="/daily/2031-03-01/"):
    page = client.get(address, headers={"Accept-Language": "en"}).text
    return re.sub(r"\s+", " ", strip_tags(page))


def test_a_link_shows_each_to_the_other_for_any_number_of_friends(
    day, user, me, django_assert_max_num_queries
):
    daily_game(user, day[0], AT_ONCE)
    for number in range(30):
        daily_game(friend := new_user(f"Friend{number}"), day[0], AT_ONCE)
        signed_in(friend).get(link_of(user))
    assert "阿明 Won +40" in words(signed_in(friend))
    assert "Friend0" not in words(signed_in(friend))
    with django_assert_max_num_queries(25):
        assert len(re.findall(r"Friend\d+ Won \+40", words(me))) == 30


def test_a_link_lasts_for_its_day(day, user, set_clock):
    daily_game(user, day[0], AT_ONCE)
    (friend := signed_in(new_user())).get(link_of(user))
    assert "阿明" in words(friend, "/daily/")
    set_clock("2031-03-02T12:00Z")
    assert "阿明" not in words(friend, "/daily/")


def test_a_visitor_who_looks_around_before_playing_keeps_every_link(day, user, client):
    senders = {user, new_user("Other")}
    for sender in senders:
        daily_game(sender, day[0], AT_ONCE)
        client.get(link_of(sender))
    assert "Other" in words(client, "/daily/")
    client.post("/daily/2031-03-01/play/")
    (guest,) = friends_on(day[0].day, user)
    assert set(friends_on(day[0].day, guest)) == senders


def test_a_friends_unplayed_deals_are_not_counted_and_late_ones_are_marked(
    day, user, me, set_clock
):
    slug = daily_game(user, day[0], AT_ONCE).game.slug
    daily_game(user, day[2], AT_ONCE)
    signed_in(friend := new_user("Friend")).get(link_of(user))
    assert "Master bot 2 won, 0 lost +80 Friend Not played" in words(me)
    set_clock("2031-03-02T12:00Z")
    daily_game(friend, day[0], AT_ONCE)
    assert "Friend 1 won, 0 lost +40 played 1 of these 2 With practice" in words(me)
    assert "Friend Won +40 Practice" in words(me)
    assert "Friend Won +40 Practice" in words(me, f"/games/{slug}/compared/")
    daily_game(user, day[4], AT_ONCE)
    assert "1 of them played later, as practice" in words(me)


def test_friends_stay_when_a_guests_try_gives_way_to_the_accounts(day, user):
    guest, friend = new_user(is_guest=True), new_user()
    for player in (user, guest):
        daily_game(player, day[0], AT_ONCE)
    signed_in(friend).get(link_of(guest))
    merge_guest(guest.pk, user)
    assert friends_on(day[0].day, user) == [friend]
