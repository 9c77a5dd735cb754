import json
import re

import pytest
from django.core.management import call_command
from django.test import Client

from games.coach import reviews
from games.engine.fields import Fields
from games.engine.moves import Leave
from games.engine.records import verify_record
from games.models import Actor, Game, Player
from games.scores.models import LedgerEntry
from games.tables.log import last_deal
from games.tables.moves import submit
from games.tables.table import Table
from tests.support.deals import ONE_PLAY
from tests.support.games import (
    WIN_AT_ONCE,
    advance,
    new_user,
    play_out,
    rigged,
    shuffled,
    signed_in,
)
from tests.support.screen import faces_in

pytestmark = [pytest.mark.django_db, pytest.mark.filterwarnings("ignore:StreamingHttpResponse")]
PAGES = ["", "shuffle/", "record.json", "?step=3", "reading/"]
POSTS = ["coach/", "practice/", "share/"]


def url(table, page=""):
    return f"/games/{table.game.slug}/{page}"


@pytest.fixture
def finished(user):
    return play_out(advance(shuffled(user), 0, 0, 0))


def test_a_game_under_way_shows_nothing_even_to_its_player_or_an_admin(me, user, admin_client):
    table = play_out(shuffled(user), until=lambda state: len(state.turns) == 4)
    Game.objects.update(is_shared=True)
    for client in (me, admin_client, Client()):
        answers = [client.get(url(table, page)) for page in PAGES]
        answers += [client.post(url(table, page), {"step": 0}) for page in POSTS]
        answers.append(client.get(url(table, "line/1/")))
        assert {answer.status_code for answer in answers} == {409}
        assert not any(faces_in(a.text) or table.game.server_seed in a.text for a in answers)
    assert "还没有打完的牌局" in me.get("/history/games.jsonl").text
    page = me.get(url(table, "table/"))
    assert not any(isinstance(page.context[key], (Game, Table)) for key in page.context.keys())  # noqa: SIM118
    assert table.game.server_seed not in me.get(url(table, "table/")).text
    assert admin_client.get(url(table, "table/")).status_code == 404


def test_a_game_is_private_until_shared_and_again_after(me, finished, admin_client):
    def statuses(client):
        return {client.get(url(finished, page)).status_code for page in PAGES}

    stranger = signed_in(new_user())
    assert [statuses(c) for c in (me, admin_client, stranger, Client())] == [
        {200},
        {200},
        {404},
        {404},
    ]
    assert stranger.post(url(finished, "share/"), {"shared": "yes"}).status_code == 404
    me.post(url(finished, "share/"), {"shared": "yes"})
    assert statuses(Client()) == {200}
    assert {stranger.post(url(finished, page), {"step": 0}).status_code for page in POSTS} == {403}
    me.post(url(finished, "share/"))
    assert statuses(Client()) == {404}


def test_a_replay_opens_every_hand_at_every_step(me, finished):
    assert len(set(faces_in(me.get(url(finished)).text))) == 54
    end = me.get(url(finished, "?step=999"), headers={"HX-Request": "true"}).text
    assert {card for hand in finished.state.hands for card in hand} <= set(faces_in(end))


def test_downloads_verify_with_their_shuffle_after_a_redeal(me, user, finished):
    record = me.get(url(finished, "record.json")).json()
    result = verify_record(Fields(record))
    assert (result["shuffle"], result["scores"][0]) == (
        "verified",
        LedgerEntry.objects.get().change,
    )
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    lines = b"".join(me.get("/history/games.jsonl")).splitlines()
    assert (len(lines), json.loads(lines[0])) == (2, record)


def test_the_seed_is_revealed_after_leaving_in_the_bidding(me, user):
    table = submit(shuffled(user), 0, Leave(), Actor.PLAYER)
    assert url(table) in me.get("/history/").text
    assert me.get(url(table)).status_code == 200
    assert table.game.server_seed in me.get(url(table, "shuffle/")).text


def test_practice_resumes_a_decision_and_touches_nothing(me, user):
    source = rigged(user, ONE_PLAY, 3, "8", "", "")
    submit(source, 0, Leave(), Actor.PLAYER)
    assert me.post(url(source, "practice/"), {"step": 2}).status_code == 400
    me.post(url(source, "practice/"), {"step": 4})
    practice = Table.load(Game.objects.get(kind="practice").pk)
    assert practice.state == source.state
    assert "练习" in me.get(url(practice, "table/")).text
    rigged(user, ONE_PLAY, *WIN_AT_ONCE)
    assert me.post("/reset/").status_code == 302
    play_out(practice)
    assert (Player.objects.get().score, Player.objects.get().wins, LedgerEntry.objects.count()) == (
        1000,
        0,
        3,
    )


def test_practice_that_is_passed_out_ends_as_no_game(me, finished):
    me.post(url(finished, "practice/"), {"step": 0})
    practice = advance(Table.load(Game.objects.get(outcome="under_way").pk), 0, 0, 0)
    assert (practice.game.outcome, practice.state.turn) == ("passed", None)
    assert "三家都不叫" in me.get(url(practice, "table/")).text
    call_command("audit")


def test_practice_under_way_is_listed_and_waits_while_another_is_started(me, finished):
    tables = [me.post(url(finished, "practice/"), {"step": 0}).url for _ in range(2)]
    assert tables[1] in me.get("/").text
    assert all(table in me.get("/history/").text for table in tables)
    assert tables[1] in me.get("/help/").text
    assert Game.objects.filter(outcome="under_way").count() == 2


def test_a_game_with_house_rules_is_replayed_practised_and_downloaded_under_them(me, user):
    table = play_out(shuffled(user, doubling=True, clumped=True))
    record = me.get(url(table, "record.json")).json()
    assert (record["format"], verify_record(Fields(record))["shuffle"]) == (2, "verified")
    steps = [state for _, state in last_deal(table.game)]
    step = next(n for n, state in enumerate(steps) if (state.phase, state.turn) == ("doubling", 0))
    assert re.search(
        "加倍|明牌", me.get(url(table), {"step": step}).context["parts"]["commentary"].html
    )
    me.post(url(table, "practice/"), {"step": step})
    assert Table.load(Game.objects.get(kind="practice").pk).state == steps[step]


def test_coach_requests_are_limited(me, finished, settings, monkeypatch):
    monkeypatch.setattr(reviews, "advance", lambda seat, step: None)
    settings.RATE_SCALE = 2 / 200
    asked = [me.post(url(finished, "coach/")) for _ in range(3)]
    assert [answer.status_code for answer in asked] == [200, 200, 429]
