"""换设备: a link that signs one more browser in, and a merge that a feature refuses."""

import copy
import re

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from accounts.events import guest_merged
from accounts.models import DeviceLink, User
from ddzsite.common.refusals import RefusalError
from tests.support.browsers import button
from tests.support.deals import ONE_PLAY
from tests.support.games import WIN_AT_ONCE, new_user, rigged, signed_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest():
    return new_user(is_guest=True)


def make_link(client):
    page = client.post("/accounts/devices/make/", follow=True).text
    return re.search(r"/accounts/link/\w+/", page)[0]


def opened(link, client=None):
    """Open the link and say yes, and return the browser."""
    client = client or Client()
    client.get("/accounts/login/")  # for the CSRF cookie that any form brings
    client.post(link)
    return client


def who(client):
    return client.get("/").context["user"].pk


def test_a_link_asks_first_works_once_and_carries_a_guests_games(guest):
    rigged(guest, ONE_PLAY, *WIN_AT_ONCE)
    old, other = signed_in(guest), new_user("#other", is_guest=True)
    played = rigged(other, ONE_PLAY, *WIN_AT_ONCE).game
    link, preview = make_link(old), Client()
    assert make_link(old) == link
    assert (preview.head(link).status_code, preview.get(link).status_code) == (200, 200)
    assert (who(preview), old.get(link).status_code) == (None, 302)

    new = opened(link, signed_in(other))
    assert (who(new), who(old), User.objects.count()) == (guest.pk, guest.pk, 1)
    assert new.get("/").context["player"].score == 1120
    assert played.get_absolute_url() in new.get("/history/").text
    assert (preview.get(link).status_code, who(opened(link, preview))) == (410, None)
    assert make_link(old) != link
    call_command("audit")


def test_a_browser_whose_answer_was_lost_may_say_yes_again(me, user, client):
    client.get(link := make_link(me))
    cookies = copy.deepcopy(client.cookies)
    client.post(link)
    client.cookies = cookies
    client.post(link)
    assert who(client) == user.pk


ENDINGS = {
    "time": lambda me, user: DeviceLink.objects.update(expires_at=timezone.now()),
    "cancelling": lambda me, user: me.post("/accounts/devices/cancel/"),
    "signing out": lambda me, user: me.post("/accounts/logout/"),
    "a new password": lambda me, user: User.objects.update(password="another"),
    "a ban": lambda me, user: User.objects.update(is_active=False),
    "deletion": lambda me, user: user.delete(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_link_is_ended_by(me, user, ending):
    link = make_link(me)
    ENDINGS[ending](me, user)
    assert (Client().get(link).status_code, who(opened(link))) == (410, None)


def test_links_are_limited_and_tidied(me):
    statuses = [me.post("/accounts/devices/make/").status_code for _ in range(41)]
    assert (statuses[19], 429 in statuses) == (302, True)
    call_command("tidy")
    assert DeviceLink.objects.update(expires_at=timezone.now()) == 1
    call_command("tidy")
    assert not DeviceLink.objects.exists()


def test_only_a_link_that_other_devices_can_reach_has_a_qr_code(me):
    make_link(me)
    pages = [
        me.get("/accounts/devices/", HTTP_HOST=host).text for host in ("ddz.test", "localhost")
    ]
    assert ['class="segno"' in page for page in pages] == [True, False]


@pytest.mark.parametrize("way", ["link", "/accounts/login/", "/admin/login/"])
def test_a_refused_merge_changes_nothing_and_can_be_tried_again(guest, way):
    def refuse(**event):
        raise RefusalError("Both are seated.")

    account = new_user("Mei", password="her password", is_staff=True)
    rigged(guest, ONE_PLAY, 3)
    path = make_link(signed_in(account)) if way == "link" else way
    browser, form = signed_in(guest), {"username": "Mei", "password": "her password"}
    browser.get(path)
    cookie = browser.cookies["ddz_session"].value
    guest_merged.connect(refuse)  # the last receiver, so the others' work must be undone
    try:
        assert "Both are seated." in browser.post(path, form).text
    finally:
        guest_merged.disconnect(refuse)
    assert (who(browser), browser.cookies["ddz_session"].value) == (guest.pk, cookie)
    assert guest.seats.get().is_staked
    assert not DeviceLink.objects.exclude(used_by="").exists()
    browser.post(path, form)
    assert (who(browser), account.seats.count()) == (account.pk, 1)


@pytest.mark.django_db(transaction=True)
def test_a_guest_moves_to_a_new_phone(visit, guest):
    rigged(guest, ONE_PLAY, *WIN_AT_ONCE)
    old, new = visit(guest, size="small"), visit(size="phone", expected=["410"])
    old.goto("/accounts/")
    old.get_by_role("link", name="换设备").click()
    button(old, "生成链接").dblclick()
    link = old.locator("#device-link").inner_text()
    new.goto(f"{link}。")  # as a chat app passes it on
    button(new, "是我，继续").dblclick()
    expect(new.locator("#score")).to_have_text("1120")

    new.context.clear_cookies()
    new.goto(link)
    expect(new.get_by_role("alert")).to_contain_text("已经过期或用过了")
