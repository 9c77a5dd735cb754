import copy
import re
from datetime import timedelta
from smtplib import SMTPRecipientsRefused
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.models import Game, Seat
from games.scores.models import LedgerEntry
from tests.support.deals import ONE_PLAY
from tests.support.games import WIN_AT_ONCE, new_user, rigged, signed_in

pytestmark = pytest.mark.django_db
PASSWORD = "飞机带翅膀 1234"


@pytest.fixture(autouse=True)
def quick_hashes(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def sign_up(client, name, **extra):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **extra}
    return client.post("/accounts/signup/", form)


def sign_in(client, name, password=PASSWORD, **headers):
    return client.post("/accounts/login/", {"username": name, "password": password}, **headers)


def score(client):
    return client.get("/").context["player"].score


@pytest.fixture
def guest(client):
    client.post("/choices/", {"tier": "novice", "mode": "points"})
    guest = User.objects.get(is_guest=True)
    rigged(guest, ONE_PLAY, *WIN_AT_ONCE)
    return guest


def test_signing_up_keeps_everything_and_it_follows_the_account(client, guest):
    game = rigged(guest).game
    assert sign_up(client, " 斗地主高手 ").status_code == 302
    elsewhere = Client()
    sign_in(elsewhere, "斗地主高手")
    assert (score(client), score(elsewhere)) == (1120, 1120)
    assert elsewhere.get(game.get_absolute_url()).status_code == 200
    elsewhere.post("/accounts/logout/")
    assert (score(client), score(elsewhere)) == (1120, 1000)


def test_signing_up_again_after_a_lost_answer_signs_in(client, guest):
    before = copy.deepcopy(client.cookies)
    sign_up(client, "Mei")
    client.cookies = before
    assert sign_up(client, "Mei").url == "/"
    assert score(client) == 1120


@pytest.mark.parametrize("twin", ["mei", "MEI", "Ｍｅｉ"])
def test_names_that_differ_by_case_or_width_are_one(client, twin):
    sign_up(Client(), "Mei")
    other = dict.fromkeys(["password1", "password2"], "someone else's")
    assert "已经有人用了" in sign_up(client, twin, **other).text
    assert sign_in(client, twin).status_code == 302


@pytest.mark.parametrize(
    "name",
    [
        "a\u3164b",
        "a\u200bb",
        "a\u202eb",
        "\u115f",
        "a\ufe0f",
        "<b>",
        "#1",
        "x" * 21,
        "已注销玩家",
        "游客12",
    ],
)
def test_a_bad_name_is_refused_and_the_guest_stays_as_they_were(client, guest, name):
    assert "username" in sign_up(client, name).context["form"].errors
    assert User.objects.get().is_guest
    assert score(client) == 1120


def test_a_weak_password_is_explained_in_chinese_beside_its_field(client):
    weak = {"password1": "123456", "password2": "123456"}
    errors = sign_up(client, "Mei", **weak).context["form"].errors
    assert errors == {"password1": ["密码太短了。", "这个密码太常见了。"]}


def test_a_new_password_ends_the_other_sessions(client):
    sign_up(client, "Mei")
    other = Client()
    sign_in(other, "Mei")
    new = {
        "old_password": PASSWORD,
        "new_password1": "王炸王炸王炸王炸",
        "new_password2": "王炸王炸王炸王炸",
    }
    client.post("/accounts/password/", new)
    assert [c.get("/accounts/").status_code for c in (client, other)] == [200, 302]
    assert sign_in(other, "Mei", "王炸王炸王炸王炸").status_code == 302


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_wrong_passwords_are_limited_by_name_and_address(client, path):
    sign_up(Client(), "Mei")
    sign_up(Client(), "Lan")
    wrong = {"username": "mei", "password": "x"}
    assert [client.post(path, wrong).status_code for _ in range(11)] == [200] * 10 + [429]
    assert sign_in(client, "Mei").status_code == 429
    assert sign_in(Client(), "Lan").status_code == 302
    assert sign_in(Client(), "Mei", REMOTE_ADDR="127.0.0.2").status_code == 302


def test_guesses_at_the_old_password_are_limited_too(me):
    tries = [me.post("/accounts/password/", {"old_password": "x"}) for _ in range(11)]
    assert [answer.status_code for answer in tries] == [200] * 10 + [429]


def test_the_forwarded_address_counts_only_behind_a_proxy_and_only_its_last_entry(settings):
    settings.RATE_SCALE = 1 / 300

    def new_guest(forwarded):
        choices = {"tier": "novice", "mode": "rob"}
        return Client().post("/choices/", choices, HTTP_X_FORWARDED_FOR=forwarded).status_code

    assert [new_guest("127.0.0.2"), new_guest("127.0.0.3")] == [204, 429]
    settings.SITE_URL = "https://ddz.example.org"
    assert [new_guest("a, 127.0.0.2"), new_guest("127.0.0.3"), new_guest("b, 127.0.0.2")] == [
        204,
        204,
        429,
    ]


def test_a_password_is_reset_by_mail_where_there_is_mail(client, settings, mailoutbox):
    sign_up(Client(), "Mei", email="mei@example.org")
    assert "本站不发邮件" in client.post("/accounts/forgot/", {"email": "mei@example.org"}).text
    settings.CAN_MAIL, settings.SITE_URL = True, "https://ddz.example.org"
    for _ in range(11):
        sign_in(client, "Mei", "forgotten")
    client.post("/accounts/forgot/", {"email": "MEI@example.org"})
    (mail,) = mailoutbox
    form = client.get(re.search(r"https://ddz\.example\.org(\S+)", mail.body)[1]).url
    client.post(form, {"new_password1": "a new one!", "new_password2": "a new one!"})
    assert sign_in(client, "Mei", "a new one!").status_code == 302


def test_a_mail_that_is_refused_says_what_to_do_and_does_not_count(client, settings, mailoutbox):
    sign_up(Client(), "Mei", email="mei@example.org")
    settings.CAN_MAIL, settings.SITE_URL = True, "https://ddz.example.org"
    backend = "django.core.mail.backends.locmem.EmailBackend.send_messages"
    with patch(backend, side_effect=SMTPRecipientsRefused({})):
        for _ in range(4):
            assert "找管理员" in str(
                client.post("/accounts/forgot/", {"email": "mei@example.org"})
                .context["form"]
                .errors
            )
    client.post("/accounts/forgot/", {"email": "mei@example.org"})
    assert len(mailoutbox) == 1


def test_an_admin_can_set_a_password(admin_client, client):
    sign_up(Client(), "Mei")
    form = {"password1": "a new one!", "password2": "a new one!", "usable_password": "true"}
    admin_client.post(f"/admin/accounts/user/{User.objects.get(username='Mei').pk}/password/", form)
    assert sign_in(client, "Mei", "a new one!").status_code == 302


def test_changing_the_address_takes_the_password(client):
    sign_up(client, "Mei")
    client.post("/accounts/", {"email": "a@example.org", "password": "x"})
    assert User.objects.get().email == ""
    client.post("/accounts/", {"email": "a@example.org", "password": PASSWORD})
    assert User.objects.get().email == "a@example.org"


def test_deleting_settles_the_game_and_leaves_it_nameless(client, admin_client):
    sign_up(client, "Mei")
    game = rigged(User.objects.get(username="Mei"), ONE_PLAY, 3).game
    assert client.post("/accounts/delete/", {"password": "x"}).status_code == 200
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username="Mei").exists()
    assert (Game.objects.get().outcome, LedgerEntry.objects.get().change) == ("peasants", -60)
    assert "Mei" not in admin_client.get(f"/admin/games/game/{game.pk}/change/").text
    call_command("audit")


def test_an_admins_bulk_delete_settles_too(admin_client, user):
    rigged(user, ONE_PLAY, 3)
    form = {"action": "delete_selected", "_selected_action": [user.pk], "post": "yes"}
    admin_client.post("/admin/accounts/user/", form)
    assert Game.objects.get().outcome == "peasants"


def test_only_long_idle_guests_are_removed_and_their_games_settled():
    long_ago = timezone.localdate() - timedelta(days=400)
    idle = new_user(is_guest=True, last_seen=long_ago)
    returning, member = new_user(is_guest=True, last_seen=long_ago), new_user(last_seen=long_ago)
    rigged(idle, ONE_PLAY, 3)
    assert "ddz_session" in signed_in(returning).get("/").cookies
    call_command("tidy")
    assert set(User.objects.all()) == {returning, member}
    assert Seat.objects.get(index=0).change == -60
