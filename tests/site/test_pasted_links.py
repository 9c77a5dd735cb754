"""Chat apps take the punctuation, and even the words, after a link into it."""

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

ENDINGS = ["。", ")", ".", "）。", ",", "!)", "，快来", "快来", " ok"]


@pytest.mark.parametrize(
    "link",
    [
        "/",
        "/t/AbCdEfGh1234/",
        "/games/AbCdEfGh1234/",
        "/games/AbCdEfGh1234/?step=7",
        "/matches/AbCdEfGh1234/",
        "/puzzles/17/",
        "/puzzles/own/?mine=34A&next=5K&sides=two",
        "/daily/2031-03-01/?with=AbCdEfGh1234",
    ],
)
def test_each_kind_of_link_survives(client, db, link):
    for ending in ENDINGS:
        assert client.get(link + ending).headers.get("Location") == link, ending


def test_the_link_in_a_reset_mail_survives(client, user):
    uid, token = urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)
    page = client.get(f"/accounts/reset/{uid}/{token}/。", follow=True)
    assert 'name="new_password1"' in page.text


@pytest.mark.parametrize("address", ["/nowhere/。", "/%2Fexample.org/。", "/puzzles/1/x."])
def test_what_was_no_link_of_ours_is_not_redirected(client, db, address):
    assert client.get(address).status_code == 404


def test_typed_text_in_an_address_is_left_alone(client, db):
    assert client.get("/puzzles/own/", {"sides": "two", "mine": "对3。"}).status_code == 200
