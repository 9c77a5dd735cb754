"""癞子 on the site's pages, before and after a game."""

import re
from dataclasses import replace

import pytest

from games.coach.models import BookEntry, RatedGame, Review
from games.engine.cards import pick
from games.engine.fields import Fields
from games.engine.records import verify_record
from games.engine.view import View
from games.models import Action, Game
from games.scores.audit import differences
from games.tables.display.live import LiveScene
from games.tables.display.snapshot import snapshot
from games.tables.table import Table
from tests.support.coach import coached, text_of
from tests.support.deals import played
from tests.support.games import advance, new_user, play_out, rigged, shuffled, signed_in

from .deals import TWO_WILDS

pytestmark = pytest.mark.django_db


def test_the_bidding_looks_the_same_whichever_rank_is_wild(user):
    table = rigged(user, TWO_WILDS, 1, 2, wild=True)

    def drawn(wild, *bids):
        state = played(replace(TWO_WILDS, wild=wild), *bids)
        known = snapshot(table, 0)._replace(view=View.of(state, 0))
        return [part.html for part in LiveScene(known).parts().values()]

    assert drawn("7", 1, 2) == drawn("K", 1, 2)
    assert drawn("7", 3) != drawn("K", 3)


def test_only_a_game_with_wilds_loads_their_scripts_and_styles(me, user):
    wild = me.get(rigged(user, TWO_WILDS, wild=True).game.get_absolute_url()).text
    assert "wild/chooser" in wild
    assert "data-as" not in wild
    other = new_user()
    assert "wild" not in signed_in(other).get(rigged(other).game.get_absolute_url()).text


def test_the_admins_log_shows_the_wild_rank_once_the_table_has(user):
    admin = signed_in(new_user(is_staff=True, is_superuser=True))
    table = rigged(user, TWO_WILDS, wild=True)
    address = f"/admin/games/game/{table.game.pk}/change/"
    assert "本局癞子" not in admin.get(address).text
    advance(table, 3, "7999=9999")
    assert re.search(r"本局癞子: 7.*软炸.*[♠♥♣♦]7=9", text_of(admin.get(address).text))


def test_a_game_is_scored_not_rated_and_is_downloaded_replayed_and_practised(me, user):
    table = play_out(shuffled(user, wild=True, doubling=True))
    slug, wild = table.game.slug, table.state.wild
    assert not RatedGame.objects.exists()
    assert "癞子牌局不计技术分" in me.get(f"/games/{slug}/table/").text
    record = me.get(f"/games/{slug}/record.json").json()
    assert (record["format"], record["wild"]) == (3, wild)
    verify_record(Fields(record))
    assert f'data-as="{wild}"' not in me.get(f"/games/{slug}/").text
    assert f'data-as="{wild}"' in me.get(f"/games/{slug}/?step=999").text
    for page in ("/history/", "/statistics/"):
        assert "癞子" in me.get(page).text
    me.post(f"/games/{slug}/practice/", {"step": 0})
    assert Table.load(Game.objects.latest("pk").pk).state.deal == table.state.deal


def test_audit_finds_a_wild_rank_that_the_seeds_do_not_give(user):
    table = shuffled(user, wild=True)
    assert list(differences()) == []
    deal = Action.objects.get()
    Action.objects.update(value=deal.value[:-1] + ("3" if table.state.deal.wild != "3" else "4"))
    assert ["another deal" in problem for problem in differences()] == [True]


def test_the_coach_reviews_a_game_and_the_book_asks_for_a_reading(me, user, own_workers):
    table = play_out(rigged(user, TWO_WILDS, 3, "7799=9999", wild=True))
    slug = coached(table)
    advised = {"advice": "45677=45678", "is_mistake": True, "options": [], "line": None}
    Review.objects.filter(step=1).update(**advised)
    page = me.get(f"/games/{slug}/?step=1").text
    assert "顺子 4–8（7 当 8）" in page
    assert page.count("held advised") == 5
    assert 'data-as="8"' in me.get(f"/games/{slug}/line/1/?step=1").text
    BookEntry.objects.all().delete()
    entry = BookEntry.objects.create(user=user, seat=table.seats[0], step=1, why="wastes_wild")
    assert "癞子没用好" in me.get("/book/").text
    cards = " ".join(pick(TWO_WILDS.hands[0], "45677"))
    address = f"{entry.get_absolute_url()}answer/"
    assert me.post(address, {"cards": cards}).text.count('class="reading"') == 2
    assert 'class="right"' in me.post(address, {"cards": f"{cards}=45678"}).text
