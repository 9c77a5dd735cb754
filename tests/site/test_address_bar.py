"""A page that hands out its own link also holds it in the address bar."""

import pytest
from playwright.sync_api import expect

from tests.support.games import room_of


@pytest.mark.django_db(transaction=True)
def test_a_room_reached_by_its_code_shows_its_link(visit, user):
    room = room_of(user)
    page = visit(user)
    page.goto(f"/t/{room.code}/?from=groupmessage")
    expect(page).to_have_url(page.locator("#invite").inner_text())
    assert room.slug in page.url
