import re

import pytest
from django.db import IntegrityError
from django.test import Client

from accounts.models import User
from games.engine.dealing import commitment
from games.engine.moves import Leave
from games.models import Actor, Game, Player, Seat
from games.scores.models import LedgerEntry
from games.tables.display.wording import KIND_NAMES
from games.tables.moves import submit
from games.tables.seeds import ServerSeed
from games.tables.table import Table
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY
from tests.support.games import SEED, WIN_AT_ONCE, rigged
from tests.support.puzzles import puzzle_game

pytestmark = pytest.mark.django_db


def start(client, **changes):
    seed = client.get("/").context["seed"]
    form = {"tier": "regular", "mode": "rob", "ticket": seed.ticket, "seed": SEED}
    return client.post("/play/", form | changes)


def test_the_help_leads_back_to_the_table_that_it_was_opened_from(me, user):
    for table in (rigged(user, BOMB_AND_RUN), puzzle_game(user, "34A 5K")):
        assert f"/help/?game={table.game.slug}" in me.get(table.game.get_absolute_url()).text
    for game in Game.objects.all():
        assert game.get_absolute_url() in me.get(f"/help/?game={game.slug}").text


def test_looking_makes_no_guest(client):
    for path in ("/", "/help/", "/history/", "/statistics/", "/friends/", "/accounts/signup/"):
        assert client.get(path).status_code == 200
    assert not User.objects.exists()


def test_one_click_seats_a_visitor_as_a_guest_under_the_commitment_they_saw(client):
    lobby = client.get("/")
    seed = ServerSeed(lobby.context["seed"].ticket)
    assert commitment(seed.value) in lobby.text
    assert seed.value not in lobby.text
    response = start(client, ticket=seed.ticket)
    game = Game.objects.get()
    assert response.url == f"/games/{game.slug}/table/"
    assert (game.server_seed, game.client_seeds, game.base) == (seed.value, [SEED], 30)
    assert User.objects.get().is_guest


def test_choices_are_saved_as_they_are_made(client):
    client.post("/choices/", {"tier": "master", "mode": "rob"})
    player = client.get("/").context["player"]
    assert (player.tier, player.mode, player.score) == ("master", "rob", 1000)


def test_each_choice_and_setting_is_saved_alone_so_that_another_tabs_stand(me):
    for path, name, value in [
        ("/choices/", "doubling", "true"),
        ("/choices/", "tier", "master"),
        ("/settings/", "sound", "false"),
        ("/settings/", "pace", "quick"),
    ]:
        assert me.post(path, {name: value}).status_code == 204
    saved = Player.objects.values_list("doubling", "tier", "sound", "pace", "counter").get()
    assert saved == (True, "master", False, "quick", True)


def test_house_rules_are_off_unless_chosen(client):
    start(client)
    start(Client(), doubling="on", clumped="on")
    assert [game.rules.house_rules for game in Game.objects.order_by("pk")] == [
        [],
        ["doubling", "clumped"],
    ]


@pytest.mark.parametrize(
    "bad", [{"tier": "boss"}, {"seed": ""}, {"seed": "x" * 32}, {"ticket": "1"}]
)
def test_a_bad_start_is_explained_and_makes_nothing(client, bad):
    assert start(client, **bad).status_code == 400
    assert not User.objects.exists()


def test_a_game_under_way_is_offered_first_and_is_the_only_one(me, user):
    url = rigged(user).game.get_absolute_url()
    assert url in me.get("/").text
    assert start(me).url == url
    with pytest.raises(IntegrityError):
        rigged(user)


def test_a_seed_is_spent_even_by_leaving_in_the_bidding(me):
    ticket = ServerSeed.new().ticket
    start(me, ticket=ticket)
    submit(Table.load(Game.objects.get().pk), 0, Leave(), Actor.PLAYER)
    assert start(me, ticket=ticket).status_code == 409
    assert Game.objects.count() == 1
    assert not LedgerEntry.objects.exists()


def test_the_record_counts_each_role(me, user):
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    submit(rigged(user, ONE_PLAY, 0, 2, 0), 0, Leave(), Actor.PLAYER)
    player = me.get("/").context["player"]
    assert (player.score, player.landlord_wins, player.peasant_losses) == (1100, 1, 1)
    assert (player.wins, player.losses) == (1, 1)


def test_a_reset_clears_score_and_record_and_keeps_the_rest(me, user):
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    me.post("/choices/", {"tier": "master", "mode": "rob"})
    me.post("/settings/", {"sound": "false"})
    for _ in range(2):  # a second tap
        me.post("/reset/")
    assert not Player.objects.get().sound
    player = Player.objects.get()
    assert (player.score, player.wins, player.tier, player.mode) == (1000, 0, "master", "rob")
    assert list(LedgerEntry.objects.order_by("pk").values_list("change", flat=True)) == [120, -120]
    assert Seat.objects.filter(user=user).count() == 1


def test_a_reset_is_refused_during_a_scored_game(me, user):
    game = rigged(user, ONE_PLAY, 3).game
    response = me.post("/reset/")
    assert response.status_code == 409
    assert game.get_absolute_url() in response.text
    assert not LedgerEntry.objects.exists()


def test_a_score_below_zero_points_to_the_reset(me, user):
    assert 'href="#start-over"' not in me.get("/").text
    submit(rigged(user, ONE_PLAY, 3, tier="master"), 0, Leave(), Actor.PLAYER)
    submit(rigged(user, ONE_PLAY, 3, tier="master"), 0, Leave(), Actor.PLAYER)
    lobby = me.get("/").text
    assert 'id="score">-200<' in lobby
    assert 'href="#start-over"' in lobby


def test_a_full_process_turns_new_games_away_but_not_old_ones(me, user, settings):
    settings.MAX_TABLES = 0
    assert start(me).status_code == 503
    url = rigged(user).game.get_absolute_url()
    assert start(me).url == url


def links_in(page, group):
    """The addresses of the features on show in one of the lobby's lists."""
    listed = page.partition(f'<h2 id="{group}">')[2].partition("</nav>")[0]
    tags = [tag for tag in re.findall(r"<a [^>]*>", listed) if " hidden" not in tag]
    return [re.search(r'href="([^"]*)"', tag)[1] for tag in tags]


def test_features_are_grouped_and_a_newcomer_sees_fewer(me, user):
    first = me.get("/").text
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    later = me.get("/").text
    assert links_in(later, "together") == ["/friends/", "/clubs/", "/daily/", "/contests/"]
    more = set(links_in(later, "improve")) - set(links_in(first, "improve"))
    assert more >= {"/rating/", "/book/"}
    assert ("当地主" in first, "当地主" in later) == (False, True)
    assert first.index("开始游戏") < first.index('href="/lessons/"') < first.index('id="together"')
    assert links_in(later, "improve")[-1] == "/lessons/"


def test_only_a_scored_table_shows_the_score(me, user):
    for table, shows in ((rigged(user), True), (puzzle_game(user, "34A 5K"), False)):
        assert ('id="score"' in me.get(table.game.get_absolute_url()).text) == shows


def test_a_table_shows_every_kind_of_play_and_with_wilds_theirs_too(client):
    plain, wild = (client.get(f"/help/plays/{query}").text for query in ("", "?wild"))
    assert all(f"<strong>{name}</strong>" in plain for name in list(KIND_NAMES.values())[1:])
    assert ("软炸" in plain, "软炸" in wild) == (False, True)
