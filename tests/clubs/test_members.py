"""Making and joining a club, the owner's powers, and what outsiders can see."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from ddzsite.common.refusals import RedirectError
from games.clubs import membership
from games.clubs.display import MEMBERS_PANELS, ClubState, draw_panel
from games.clubs.models import Club
from games.contests.models import Contest
from games.friends import dealing, rooms
from games.friends.membership import open_room
from games.friends.models import Room
from games.groups.models import PlaceRequest
from games.tables.table import Table
from tests.contests.support import make_contest
from tests.support.games import SEED, new_user, play_out, signed_in
from tests.support.puzzles import short_day

from .support import club_of, days_later, finish_daily, week_of

pytestmark = pytest.mark.django_db


def act(user, club, action, **form):
    return signed_in(user).post(f"/c/{club.slug}/do/{action}/", form)


def answer(user, club, **form):
    return act(user, club, "answer", id=PlaceRequest.objects.last().pk, **form)


def owner_of(club):
    return club.members.get(is_owner=True).user


def test_a_second_tap_makes_no_second_club_and_names_stay_text(client):
    first, second = (
        client.post("/clubs/", {"name": "<b>王家", "nickname": "<i>A"}).url for _ in "12"
    )
    assert (first, Club.objects.count()) == (second, 1)
    finish_daily(owner_of(Club.objects.get()), short_day()[0], 6)
    for path in (first, f"{first}members/", "/clubs/", "/"):
        assert not re.search("<b>王|<i>A", client.get(path).text)
    assert "&lt;i&gt;A</th>" in client.get(first).text


def test_an_outsider_sees_the_name_and_nothing_else_by_any_route(client, user):
    club = club_of(user)
    finish_daily(user, short_day()[0], 4321)
    client.post(f"/c/{club.slug}/old-place/", {"nickname": "nobody"})
    for path in ("", "members/", "past/", f"weeks/{club.open_week}/", "table/", "contest/"):
        page = client.get(f"/c/{club.slug}/{path}", follow=True).text
        assert 'og:title" content="来牌友圈「王家」"' in page
        assert not re.search("阿明|4321", page)
    for panel in MEMBERS_PANELS:
        with pytest.raises(RedirectError):
            draw_panel(ClubState(club.pk), None, panel, club.slug)


def test_joining_is_refused_for_a_taken_name_a_full_club_and_an_eleventh(
    client, me, user, monkeypatch
):
    club = club_of(user)
    assert client.post(f"/c/{club.slug}/join/", {"nickname": "阿明"}).status_code == 409
    for number in range(9):
        club_of(user, name=f"c{number}")
    assert me.post("/clubs/", {"name": "one more", "nickname": "A"}).status_code == 409
    monkeypatch.setattr(membership, "MOST_MEMBERS", 1)
    assert "满了" in client.post(f"/c/{club.slug}/join/", {"nickname": "B"}).text
    assert (Club.objects.count(), club.members.count()) == (10, 1)


def test_only_the_owner_runs_it(user):
    club = club_of(user, other := new_user())
    own, theirs = (member.pk for member in club.members.all())
    for action in ("rename", "remove", "hand-over", "new-link", "close"):
        assert act(other, club, action, name="x", id=own).status_code == 403
    act(user, club, "rename", name="李家")
    act(user, club, "hand-over", id=theirs)
    assert (Club.objects.get().name, owner_of(club)) == ("李家", other)
    act(other, club, "close")
    assert signed_in(user).get(club.get_absolute_url()).status_code == 404


def test_a_removed_member_stays_out_and_never_learns_a_new_link(user):
    club = club_of(user, removed := new_user())
    act(user, club, "remove", id=removed.club_places.get().pk)
    assert signed_in(removed).post(f"/c/{club.slug}/join/", {"nickname": "B"}).status_code == 403
    new, state = act(user, club, "new-link").url, ClubState(club.pk)
    assert signed_in(removed).get(club.get_absolute_url()).status_code == 404
    for one, panel, address in (
        (user, "today", new),
        (removed, "ways_in", club.get_absolute_url()),
    ):
        with pytest.raises(RedirectError, match=address):
            draw_panel(state, one.pk, panel, club.slug)


def test_the_longest_standing_member_takes_over_and_the_last_closes_it(user):
    second, third = new_user(), new_user()
    club = club_of(user, second, third)
    user.delete()
    assert owner_of(club) == second
    act(second, club, "leave")
    assert owner_of(club) == third
    act(third, club, "leave")
    assert not Club.objects.exists()


def test_the_owner_in_a_new_browser_gets_the_place_and_its_results_and_nothing_else(client, user):
    second, third = new_user(), new_user()
    club = club_of(user, second, third)
    finish_daily(user, short_day()[0], 6)
    client.post(f"/c/{club.slug}/old-place/", {"nickname": "阿明"})
    assert "阿明想找回位置" in signed_in(second).get("/").text
    assert answer(third, club, agrees="yes").status_code == 403
    answer(second, club, agrees="yes")
    assert owner_of(club).is_guest
    assert not owner_of(club).daily_tries.exists()
    assert week_of(club) == [(1, "阿明", 50)]
    assert "本周" in client.get(club.get_absolute_url()).text
    assert not user.club_places.exists()


def test_who_answers_for_an_owner_who_has_gone_must_have_known_the_asker(client, user):
    lost, regular, stranger = new_user("lost"), new_user(), new_user()
    club = club_of(user, lost, regular)
    signed_in(lost).get(club.get_absolute_url())
    membership.join(club, stranger, "stranger", "")
    club.members.filter(user__in=[user, regular]).update(seen_at=timezone.now() - timedelta(8))
    client.post(f"/c/{club.slug}/old-place/", {"nickname": "lost"})
    assert answer(stranger, club, agrees="yes").status_code == 403
    signed_in(regular).get(club.get_absolute_url())
    answer(regular, club)
    assert "没有同意" in client.get(club.get_absolute_url()).text


def test_a_table_opens_with_one_tap_and_its_scoreboard_is_the_clubs(me, user):
    club = club_of(user, other := new_user())
    me.post(f"/c/{club.slug}/table/", {"at_once": "yes"})
    room, theirs = Room.objects.get(), signed_in(other)
    assert "阿明开了一桌" in theirs.get("/").text
    dealing.get_ready(rooms.member_of(user), room.ticket, SEED, start=True)
    scoreboard = play_out(Table.load(room.games.get().pk)).game.match.get_absolute_url()
    page = theirs.get(club.get_absolute_url()).text
    assert (f"/t/{room.slug}/join/" in page, scoreboard in page) == (True, True)
    assert [one.get(scoreboard).status_code for one in (theirs, Client())] == [200, 404]


def test_a_private_table_opened_in_place_of_a_clubs_is_not_the_clubs(me, user):
    club = club_of(user, other := new_user())
    me.post(f"/c/{club.slug}/table/", {"at_once": "yes"})
    room = open_room(Room(tier="novice"), user, "阿明", "man")
    assert room.slug not in signed_in(other).get(club.get_absolute_url()).text


def test_a_contest_goes_on_without_an_organiser_who_has_left_the_club(user):
    club = club_of(user, other := new_user())
    club.contests.create(contest=(contest := make_contest(user, other)))
    act(user, club, "leave")
    entrants = contest.entrants.values_list("user", "is_organiser", "sits_out")
    assert list(entrants) == [(user.pk, False, True), (other.pk, True, False)]


def test_a_clubs_contest_is_listed_and_is_for_members(me, user, django_assert_num_queries):
    club = club_of(user, other := new_user())
    address = f"/c/{club.slug}/contest/"
    options = me.get(address).context["options"]
    form = {field.name: field.value() for field in options if field.value()}
    me.post(address, form | {"name": "周末杯", "nickname": "阿明", "form": "together"})
    contest = Contest.objects.get().get_absolute_url()
    assert contest in signed_in(other).get(club.get_absolute_url()).text
    assert club.get_absolute_url() in signed_in(other).get(contest).text
    refused = Client().get(contest)
    assert (refused.status_code, club.slug in refused.text) == (403, False)

    # Its link leads by way of the club's invitation, which tells nothing of it.
    link, visitor = me.get(contest).context["link"].url, Client()
    assert signed_in(other).get(link).url == contest
    invitation = visitor.get(link)
    assert ("og:title" in invitation.text, "周末杯" in invitation.text) == (True, False)
    form = {"nickname": "B", "contest": invitation.context["contest_slug"]}
    assert visitor.post(f"/c/{club.slug}/join/", form).url == contest

    me.post(f"/c/{club.slug}/table/", {"at_once": "yes"})
    state = ClubState(club.pk)
    with django_assert_num_queries(0):
        for panel in MEMBERS_PANELS:
            draw_panel(state, user.pk, panel, club.slug)


def test_housekeeping_deletes_only_a_club_that_is_long_dead(user, monkeypatch):
    club_of(user, name="dead")
    alive = club_of(user, name="alive")
    days_later(monkeypatch, 731)
    signed_in(user).get(alive.get_absolute_url())
    call_command("tidy")
    assert Club.objects.get() == alive


def test_the_admin_finds_a_club_by_a_members_name(user):
    club, admin = club_of(user), signed_in(new_user(is_staff=True, is_superuser=True))
    assert "王家" in admin.get("/admin/games/club/", {"q": "阿明"}).text
    assert "阿明" in admin.get(f"/admin/games/club/{club.pk}/change/").text
