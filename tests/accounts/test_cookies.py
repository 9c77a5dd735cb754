"""Only signing out ends a guest, whatever else their browser meets on the host."""

from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session

from accounts.sockets import session_user
from tests.support.games import session_of

pytestmark = pytest.mark.django_db


@contextmanager
def another_database():
    sessions = list(Session.objects.all())
    Session.objects.all().delete()
    yield
    Session.objects.all().delete()
    Session.objects.bulk_create(sessions)


def become_a_guest(client):
    client.post("/choices/", {"tier": "master"})
    return visitor(client)


def visitor(client):
    """Return whom pages take the browser for, and require sockets to agree."""
    user = client.get("/").context["user"]
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    assert session_user(cookies) == (user if user.pk else None)
    return user.pk


def test_a_guest_outlasts_playing_and_signing_out_on_another_database(client):
    first = become_a_guest(client)
    with another_database():
        assert visitor(client) is None
        assert become_a_guest(client) not in (None, first)
        client.post("/accounts/logout/")
        assert (visitor(client), client.cookies["ddz_session_2"].value) == (None, "")
    assert visitor(client) == first
    client.post("/accounts/logout/")
    assert (visitor(client), client.cookies["ddz_session"].value) == (None, "")


def test_a_cookie_from_the_first_release_is_found_beside_another_sites(client, user):
    client.cookies.load({"sessionid": session_of(user), "ddz_session": "a" * 32})
    assert visitor(client) == user.pk
    del client.cookies["sessionid"]
    assert (visitor(client), client.cookies["ddz_session"].value) == (user.pk, "a" * 32)


def test_many_cookies_cost_one_query(django_assert_num_queries):
    cookies = {f"ddz_session_{n}": f"{n:032}" for n in range(2000)} | {"ddz_session": "\0" * 32}
    with django_assert_num_queries(1):
        assert session_user(cookies) is None


def test_an_ios_home_screen_icon_opens_the_browser_that_has_the_cookie(client):
    """This reads the site as iOS does, which gives an app with no browser's bar its own cookies."""
    assert client.get("/manifest.webmanifest").json()["display"] == "browser"
    assert "web-app-capable" not in client.get("/").text
