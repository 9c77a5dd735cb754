import json
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from games.engine.cards import ranks_of
from games.engine.moves import Leave
from games.engine.records import write_record
from games.models import Game, Player
from games.scores.audit import differences
from games.tables.table import Table
from tests.support.coach import ask_coach
from tests.support.deals import deal_of, random_game
from tests.support.games import rigged

pytestmark = pytest.mark.django_db
ENGLISH = {"Accept-Language": "en"}
TYPED = """周六晚上
地主：3到A 2222 55 王炸
下家：333 444 666 777 88 99 A
底牌：5 5 大王
出牌：
3到A；过；过
55；88；KK
地主：2222
地主：王炸
"""
PLAYS = ["3456789TJQKA", "", "", "55", "88", "KK", "2222", "", "", "BR"]


def upload(client, content, **fields):
    data = content if isinstance(content, bytes) else content.encode()
    form = {"file": SimpleUploadedFile("牌谱.txt", data), "seat": 0} | fields
    return client.post("/ask/record/", form, headers=ENGLISH)


def opened(response):
    assert response.status_code == 302, response.text
    return Table.load(Game.objects.get(slug=response.url.split("/")[2]).pk)


@pytest.mark.parametrize("rules", [{}, {"doubling": True, "clumped": True}, {"wild": True}])
def test_our_record_opens_as_the_same_game_once_and_counts_for_nothing(user, me, rules):
    end = random_game(3, **rules)[-1]
    text = json.dumps(write_record(end) | {"names": ["<b>甲", "乙\0", "丙\ud800"]}, indent=2)
    assert "&lt;b&gt;甲" in upload(me, text, seat="").text
    table = opened(upload(me, text, seat=1))
    assert (table.state, table.seat_of(user.pk).index) == (end, 1)
    assert opened(upload(me, text, seat=1)).game == table.game
    url = table.game.get_absolute_url()
    assert (me.get(url).status_code, Client().get(url).status_code) == (200, 404)
    assert url in me.get("/ask/record/").text
    assert url not in me.get("/history/").text
    assert (Player.of(user).score, list(differences())) == (1000, [])


def test_one_game_is_picked_from_several_and_may_have_been_left(me):
    left = random_game(1)[9].apply(2, Leave())
    lines = "\n".join(json.dumps(write_record(end)) for end in (random_game(2)[-1], left))
    assert "Which game?" in upload(me, lines).text
    assert opened(upload(me, lines, number=2)).state == left


@pytest.mark.parametrize(
    "content",
    [
        TYPED,
        TYPED.replace("\n", "\r\n").encode("utf-8-sig"),
        TYPED.encode("utf-16"),
        TYPED.encode("gbk"),
        f"```text\n{TYPED}```",
        TYPED.replace("：", " ").replace("；", "，"),
        TYPED.replace("；", " ").replace("55 88", "对五 对八"),
        TYPED.replace("地主：3到A 2222 55 王炸\n", "").replace("下家：333", "农民甲的牌：333"),
        TYPED.replace("3到A 2222 55 王炸", "3到A 2222 小王").replace(" 88 99", " 99"),
        TYPED.replace("3到A；过；过\n55；88；KK", "1. 地主出 3到A\n2、地主 55，下家 88，上家 KK"),
    ],
    ids=range(10),
)
def test_a_typed_record_is_read_however_it_was_typed_and_saved(me, content):
    state = opened(upload(me, content)).state
    assert [turn.play.ranks for turn in state.turns] == PLAYS
    assert list(map(ranks_of, state.hands)) == ["", "33344466677799A", "589TTTJJJQQQKAA"]
    assert ranks_of(state.deal.bottom) == "55R"


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_the_pages_own_example_opens(client, language):
    page = client.get("/ask/record/", headers={"Accept-Language": language}).text
    example = unescape(re.search(r'<pre id="example">(.*?)</pre>', page, re.DOTALL)[1])
    state = opened(client.post("/ask/record/", {"text": example, "seat": 2})).state
    assert [turn.play.ranks for turn in state.turns] == PLAYS


@pytest.mark.usefixtures("own_workers")
def test_a_typed_record_has_house_rules_and_gets_the_coachs_review(me):
    rules = "癞子：5\n加倍：明牌、不加倍、加倍\n玩法：不洗牌\n出牌："
    text = TYPED.replace("出牌：", rules).replace("底牌：5 5 大王\n", "")
    table = opened(upload(me, text))
    assert (table.state.wild, table.state.doubling.doubles) == ("5", (1, 2, 4))
    assert table.game.rules.house_rules == ["doubling", "clumped", "wild"]
    ask_coach(me, table.game)
    assert table.seats[0].reviews.count() == 5


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "Choose a file"),
        (b"\x89PNG\r\n\x1a\n\0\0\xff\xfe\xff\xd8\xd8", "isn't a text file"),
        (" " * 70_000, "up to 64 KB"),
        ('{"format": 1}', '"base" is missing'),
        ('{"format": 1', "not JSON"),
        ("hello", "No plays were found"),
        (TYPED.replace("88；KK", "88；77"), "Line 7: “77”: Not high enough"),
        (TYPED.replace("88；KK", "JJ；KK"), "Line 7: After the landlord can't have played"),
        (TYPED.replace("；KK", "；AA").replace("88 99 A", "88 9 AA"), "5 of “A”"),
        (TYPED.replace("地主：王炸\n", ""), "Nobody has gone out"),
        (TYPED + "下家：3", "Line 10: Someone has gone out"),
        (TYPED.replace("下家", "老王"), "Line 3: Begin it with"),
        (TYPED.replace(" 99 A", " 99"), "has 16 cards"),
        (TYPED.replace("下家：333 444 666 777 88 99 A\n", ""), "Give the hand of someone"),
        (TYPED.replace("5 5 大王", "3 3 3"), "these bottom cards"),
        (TYPED.replace("出牌：", "癞子：A\n出牌：").replace("3到A；", "333A；"), "could be"),
    ],
    ids=range(16),
)
def test_a_faulty_record_is_refused_with_its_cause(me, content, cause):
    assert cause in unescape(upload(me, content).text)
    assert not Game.objects.exists()


def test_a_record_cant_be_used_to_ask_about_ones_hand_in_play(user, me):
    rigged(user, deal_of("3334446667778899A"))
    assert [upload(me, TYPED, seat=seat).status_code for seat in range(3)] == [302, 409, 302]
