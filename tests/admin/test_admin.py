import re

import pytest

from accounts.models import User
from games.models import Action, Game
from games.scores.models import LedgerEntry
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY
from tests.support.games import WIN_AT_ONCE, advance, new_user, rigged, shuffled

GAMES = "/admin/games/game/"


def test_games_are_searched_and_filtered(admin_client, user):
    guest = new_user(is_guest=True)
    won, live = (
        rigged(user, ONE_PLAY, *WIN_AT_ONCE).game,
        rigged(guest, tier="master", mode="rob", clumped=True).game,
    )
    for query, found in [
        ({"q": "阿明"}, [won]),
        ({"q": f"游客 {guest.pk}"}, [live]),
        ({"q": live.slug}, [live]),
        ({"tier__exact": "master"}, [live]),
        ({"clumped__exact": 1}, [live]),
        ({"doubling__exact": 1}, []),
        ({"mode__exact": "points"}, [won]),
        ({"outcome__exact": "landlord"}, [won]),
        ({"started_at__year": 2001}, []),
    ]:
        assert list(admin_client.get(GAMES, query).context["cl"].result_list) == found


@pytest.mark.parametrize("path", [GAMES, "/admin/games/ledgerentry/", "/admin/accounts/user/"])
def test_every_list_finds_a_whole_name_a_part_of_one_and_a_guest(admin_client, path):
    users = [new_user("小明"), new_user("王小明"), new_user(is_guest=True)]
    for user in users:
        rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    guest = users[2].pk
    found = {
        "小明": 1,
        "“小明”": 1,
        "*小明": 2,
        "明": 2,
        '"明"': 0,
        f"游客 {guest}": 1,
        f"{guest}": 1,
    }
    assert {q: admin_client.get(path, {"q": q}).context["cl"].result_count for q in found} == found


@pytest.mark.parametrize("name", ["Mei", "mei", "Ｍｅｉ", "已注销玩家"])
def test_adding_a_user_with_a_taken_name_says_so(admin_client, name):
    new_user("Mei")
    form = {"username": name, "password1": "a fine one!", "password2": "a fine one!"}
    answer = admin_client.post("/admin/accounts/user/add/", form | {"usable_password": "true"})
    assert list(answer.context["adminform"].form.errors) == ["username"]


def test_a_deleted_players_name_leaves_the_recent_actions(admin_client):
    for name in ("Mei", "Lan"):
        form = {"username": name, "password1": "a fine one!", "password2": "a fine one!"}
        admin_client.post("/admin/accounts/user/add/", form, follow=True)
    assert "Mei" in admin_client.get("/admin/").text
    User.objects.get(username="Mei").delete()
    lan = User.objects.get(username="Lan").pk
    admin_client.post(f"/admin/accounts/user/{lan}/delete/", {"post": "yes"}, follow=True)
    assert not re.search(r"\b(Mei|Lan)\b", admin_client.get("/admin/").text)


@pytest.mark.parametrize("rule", ["doubling", "clumped", "wild"])
def test_the_list_and_the_log_show_each_house_rule(admin_client, user, rule):
    game = shuffled(user, **{rule: True}).game
    for path in (GAMES, f"{GAMES}{game.pk}/change/"):
        assert admin_client.get(path).text.count("icon-yes") == 1


def test_a_log_shows_each_factor_and_each_seats_own_sum(admin_client, user):
    game = rigged(user, ONE_PLAY, 3, 2, 1, 4, WIN_AT_ONCE[1], doubling=True).game
    log = admin_client.get(f"{GAMES}{game.pk}/change/").text
    assert all(text in log for text in ("加倍 ×2", "明牌 ×4", "60 ×2 ×4", "480 + 240"))


def test_a_log_shows_only_what_is_public_until_the_game_ends(admin_client, user):
    table = rigged(user, BOMB_AND_RUN, 3, "2222", "", "")
    path = f"{GAMES}{table.game.pk}/change/"
    live = admin_client.get(path).text
    assert all(text in live for text in ("3分", "♠2 ♥2 ♣2 ♦2", "×3", "×6", "阿明", "小白兔"))
    assert "小王" not in live
    assert "♠8" not in live
    advance(table, "BR", "", "", "AA", "", "", "3456789TJQKA")
    Action.objects.filter(ply=3).update(effort=40)
    over = admin_client.get(path).text
    assert all(
        text in over
        for text in ("♠8", "×24", "底分 10 · 叫分 ×3 · 炸弹 2 个 ×4 · 春天 ×2 = 240", "+480", "40%")
    )
    assert f'href="/games/{table.game.slug}/"' in over


@pytest.mark.parametrize(
    "lookup", ["server_seed__startswith", "client_seeds__0", "actions__value__contains"]
)
def test_filters_cannot_spell_out_a_secret(admin_client, lookup):
    assert admin_client.get(GAMES, {lookup: "a"}).status_code == 400


@pytest.mark.parametrize(
    "query",
    [
        "started_at__year=9999",
        "started_at__year=" + "9" * 20,
        "tier__regex=(",
        "started_at__gte=0001-01-01T00:00%2B14:00",
    ],
)
def test_a_mangled_filter_is_no_server_error(admin_client, query):
    assert admin_client.get(f"{GAMES}?{query}").status_code in (200, 302, 400)


def test_logs_and_ledger_are_read_only_and_for_admins(admin_client, me, user):
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    for model in (Game, LedgerEntry):
        root, pk = f"/admin/games/{model._meta.model_name}/", model.objects.get().pk
        paths = ("add/", f"{pk}/change/", f"{pk}/delete/")
        assert {admin_client.post(root + path).status_code for path in paths} == {403}
        assert me.get(root).status_code == 302
