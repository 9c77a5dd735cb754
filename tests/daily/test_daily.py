import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from random import Random

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.utils import timezone

from accounts.guests import merge_guest
from games import workers
from games.bots.bot import Level
from games.daily import deals, results
from games.daily.models import DailyDeal, DailyTry
from games.daily.picking import LANDLORDS, candidate, is_decided_by_skill
from games.engine.fields import Fields
from games.engine.moves import Lay
from games.engine.records import verify_record
from games.models import Actor, Game, Player
from games.replay.practice import start_practice
from games.scores.audit import differences
from games.tables import automatic
from games.tables.moves import submit
from games.tables.schedule import DueMove
from games.tables.table import Table
from tests.support.games import advance, new_user, signed_in
from tests.support.puzzles import AT_ONCE, daily_game, short_day, stored_deal

pytestmark = pytest.mark.usefixtures("own_workers")
ENGLISH = {"Accept-Language": "en"}


@pytest.fixture
def today(db):
    return timezone.localdate()


@pytest.fixture
def tomorrow_comes(monkeypatch):
    later = timezone.now() + timedelta(1)
    return lambda: monkeypatch.setattr(timezone, "now", lambda: later)


def master_moves(table):
    """At the table, in whichever seat is to move."""
    due = DueMove(Actor.BOT, table.state.turn, 0, Level.MASTER)
    return submit(table, due.seat, *async_to_sync(automatic.decide)(table, due))


def test_a_deal_is_picked_once_and_is_everyones(client, me, today):
    for visitor in (client, me, me):
        assert visitor.post(f"/daily/{today}/play/").url.endswith("/table/")
    deal = DailyDeal.objects.get().shared.deal
    assert is_decided_by_skill(deal)
    states = [Table.load(game.pk).state for game in Game.objects.all()]
    assert [(state.deal, state.landlord, state.turn) for state in states] == [(deal, 0, 0)] * 2
    assert client.post(f"/daily/{today + timedelta(1)}/play/").status_code == 404


def test_the_same_plays_meet_the_same_answers_in_any_process(user, today, open_tab):
    daily = stored_deal(2, candidate(2, Random(1)))
    there = daily_game(user, daily)
    tab = open_tab(there, user)
    tab.play_to_the_end()
    here = daily_game(new_user(), daily)
    for turn in (turns := Table.load(there.game.pk).state.turns):
        here = master_moves(here) if turn.seat else advance(here, turn.play.ranks)
    assert [turn.play for turn in here.state.turns] == [turn.play for turn in turns]


def played_by_master(user, daily):
    table = daily_game(user, daily)
    while table.state.turn is not None:
        table = master_moves(table)
    return table


@pytest.mark.django_db(transaction=True)
def test_other_weights_and_another_key_change_no_answer(user, settings, monkeypatch):
    def bot_that_picks(index):
        async def choose(level, position, **how):
            return workers.Answer(position.legal_plays()[index])

        return choose

    daily = stored_deal(2, candidate(2, Random(1)))
    monkeypatch.setattr(workers, "choose", bot_that_picks(-1))
    turns = played_by_master(user, daily).state.turns
    monkeypatch.setattr(workers, "choose", bot_that_picks(0))
    settings.SECRET_KEY = "another key"
    table = daily_game(new_user(), daily)
    for turn in turns:
        move = (0, Lay(turn.cards), Actor.PLAYER)
        table = master_moves(table) if turn.seat else submit(table, *move)
    assert table.state.turns == turns


@pytest.mark.django_db(transaction=True)
def test_a_failed_bot_is_waited_for_and_never_stood_in_for(user, today, monkeypatch):
    table, choose, asked = daily_game(user, short_day()[1]), workers.choose, []

    async def fails_once(*question, **how):
        asked.append(how["effort"])
        return (await choose(*question, **how))._replace(is_fallback=len(asked) == 1)

    monkeypatch.setattr(workers, "choose", fails_once)
    monkeypatch.setattr(automatic, "SECONDS_BEFORE_ASKING_AGAIN", 0)
    assert master_moves(table).game.actions.last().actor == Actor.BOT
    assert asked == [100, 100]


def test_it_has_no_aids_and_waits_when_its_player_leaves(user, me, today, open_tab):
    tab = open_tab(table := daily_game(user, short_day()[0]), user)
    for command in ({"do": "hints"}, {"do": "autopilot", "on": True}):
        assert tab.ask(command)["kind"] == "notice"
    assert tab.ask({"do": "leave", "amount": 0})["kind"] == "go"
    assert me.post(f"/daily/{today}/play/").url == f"/games/{table.game.slug}/table/"


def test_no_route_shows_a_deal_before_it_is_played_or_the_day_is_over(user, tomorrow_comes):
    daily = short_day()[0]
    played = daily_game(user, daily, AT_ONCE)
    practice = advance(Table.load(start_practice(played.seats[0], 0).pk), AT_ONCE)
    Game.objects.update(is_shared=True)
    admin, slow = (new_user(is_staff=True, is_superuser=True) for _ in range(2))
    daily_game(slow, daily)

    def sees(who):
        client, seen = signed_in(who), set()
        for game in (played.game, practice.game):
            pages = (client.get(f"/games/{game.slug}/{page}") for page in ("", "record.json"))
            seen |= {page.status_code == 200 for page in pages}
            seen.add("♠" in client.get(f"/admin/games/game/{game.pk}/change/").text)
        return seen

    assert sees(admin) == sees(slow) == {False}
    tomorrow_comes()
    assert (sees(admin), sees(slow)) == ({True}, {False})
    daily_game(slow, daily, AT_ONCE)
    assert sees(slow) == {True}


def test_a_deal_begun_before_midnight_counts_and_a_later_one_is_practice(user, tomorrow_comes):
    yesterdays = short_day(timezone.localdate() - timedelta(1))
    daily_game(user, yesterdays[0], AT_ONCE)
    assert results.streak(user) == 0
    table = daily_game(user, short_day()[0])
    tomorrow_comes()
    advance(table, AT_ONCE)
    assert results.streak(user) == 1
    assert [one.counts for one in DailyTry.objects.order_by("pk")] == [False, True]


@pytest.mark.django_db(transaction=True)
def test_results_stand_beside_masters_the_crowds_and_a_friends(user, me, today):
    daily, friend = short_day()[0], new_user("Friend")
    slug = daily_game(user, daily, AT_ONCE).game.slug
    daily_game(new_user("Stranger"), daily, AT_ONCE)
    daily_game(friend, daily, AT_ONCE)
    link = f"?with={friend.daily_tries.get().slug}"
    me.post(f"/daily/{today}/play/{link}")
    page = me.get(f"/daily/{today}/results/", headers=ENGLISH).text
    assert page.count("Won +40") == 3
    assert "2 of 2 other players won" in page
    assert ("Friend" in page, "Stranger" in page) == (True, False)
    assert "Friend" in me.get(f"/games/{slug}/compared/").text
    assert "+40" not in signed_in(new_user()).get(f"/daily/{today}/{link}").text
    record = json.dumps(me.get(f"/games/{slug}/record.json").json())
    assert verify_record(Fields.from_json(record))["scores"] == [40, -20, -20]
    assert (Player.of(user).score, Player.of(user).wins) == (1000, 0)
    assert list(differences()) == []


@pytest.mark.django_db(transaction=True)
def test_masters_result_is_what_it_gets_at_the_table(user, today):
    table = played_by_master(user, daily := stored_deal(1, candidate(1, Random(2))))
    daily.shared.answers.all().delete()
    deals.have_master_play(daily)
    assert daily.master_change == table.seats[0].change


def test_signing_in_brings_a_guests_tries_but_never_a_second_one(user, today):
    guest, day = new_user(is_guest=True), short_day()
    own = daily_game(user, day[0], AT_ONCE)
    daily_game(guest, day[0])
    carried = daily_game(guest, day[2], AT_ONCE)
    merge_guest(guest.pk, user)
    assert {seat.game for seat in user.seats.all()} == {own.game, carried.game}
    assert list(results.tries_on(today, user)) == [1, 3]
    daily_game(user, day[len(LANDLORDS) - 1])
    user.delete()
    assert not DailyTry.objects.exists()
    assert not Game.objects.filter(outcome="under_way").exists()
    assert list(differences()) == []


def test_a_guests_finished_try_replaces_one_that_the_account_only_opened(user, today):
    guest, day = new_user(is_guest=True), short_day()
    daily_game(user, day[0])
    finished = daily_game(guest, day[0], AT_ONCE)
    merge_guest(guest.pk, user)
    assert [seat.game for seat in user.seats.all()] == [finished.game]
    assert results.streak(user) == 1
    assert list(differences()) == []


@pytest.mark.django_db(transaction=True)
def test_a_crowd_at_midnight_has_the_deal_picked_once(monkeypatch):
    tried, rng = [], Random(0)
    monkeypatch.setattr(deals, "candidate", lambda *given: tried.append(1) or candidate(1, rng))
    monkeypatch.setattr(workers, "run", lambda call: asyncio.sleep(0.2, result=True))

    def arrive(_):
        with closing(connection):
            return deals.load_or_pick(timezone.localdate(), 1).pk

    with ThreadPoolExecutor(4) as crowd:
        assert len(set(crowd.map(arrive, range(4)))) == 1
    assert len(tried) == 1
