import asyncio
from dataclasses import replace
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from games.engine.errors import IllegalMoveError
from games.engine.moves import Bid, Leave
from games.models import Action, Actor, Game, Player, Seat
from games.scores.models import LedgerEntry
from games.tables.clock import deadline
from games.tables.display.live import LiveScene
from games.tables.display.snapshot import snapshot
from games.tables.log import DamagedLogError
from games.tables.moves import StaleError, submit, submit_batched
from games.tables.schedule import next_move
from games.tables.table import Table
from tests.support.deals import BOMB_AND_RUN, ONE_PLAY, random_game, with_hidden_cards_reshuffled
from tests.support.games import WIN_AT_ONCE, advance, new_user, play_out, rigged, shuffled


def test_the_log_gives_back_the_same_game(user):
    table = play_out(shuffled(user), until=lambda state: len(state.turns) == 9)
    loaded = Table.load(table.game.pk)
    assert (loaded.state, loaded.ply) == (table.state, table.ply)


def test_two_answers_to_one_ply_settle_once(user):
    table = rigged(user, ONE_PLAY, 3)
    advance(table, WIN_AT_ONCE[1])
    with pytest.raises(StaleError):
        submit(table, 0, Leave(), Actor.PLAYER)
    assert (LedgerEntry.objects.count(), Player.objects.get().score) == (1, 1120)


def bid_together(tables, rivals=()):
    """Each table's first seat bids 1. The rivals bid 2, a moment after the first of them."""

    async def bids():
        made = [(table, Bid(1)) for table in tables]
        made[1:1] = [(table, Bid(2)) for table in rivals]
        moves = (submit_batched(table, 0, bid, Actor.PLAYER) for table, bid in made)
        return await asyncio.gather(*moves, return_exceptions=True)

    return asyncio.run(bids())


@pytest.mark.parametrize("rivals", [0, 2])
def test_moves_stored_together_each_get_their_own_answer(transactional_db, monkeypatch, rivals):
    monkeypatch.setattr("games.tables.batching.MOST_A_BATCH", 4)
    tables = [rigged(new_user()) for _ in range(6)]
    behind = rigged(new_user())
    advance(behind, 2)
    answers = bid_together(tables, [tables[0], behind][:rivals])
    assert [type(answers.pop(1)) for _ in range(rivals)] == [StaleError] * rivals
    for answer, table in zip(answers, tables, strict=True):
        stored = Table.load(table.game.pk)
        assert stored.state.auction.bids == (1,)
        assert (answer.state, answer.ply, answer.moved_at) == (stored.state, 2, stored.moved_at)


def test_a_failed_batch_tells_every_table_and_the_next_one_is_stored(transactional_db, monkeypatch):
    def fail(*arguments):
        raise OperationalError("disk I/O error")

    tables = [rigged(new_user()) for _ in range(2)]
    with monkeypatch.context() as outage:
        outage.setattr("django.db.backends.utils.CursorWrapper.execute", fail)
        assert list(map(type, bid_together(tables))) == [OperationalError] * 2
    assert [table.ply for table in bid_together(tables)] == [2, 2]


def test_the_list_of_moves_marks_where_each_trick_opens(user):
    table = rigged(user, BOMB_AND_RUN, 3, "3", "4", "", "5", "", "", "6", "")
    items = LiveScene(snapshot(table, 0)).moves().html.split("<li")[1:]
    assert [number for number, item in enumerate(items) if 'class="lead"' in item] == [1, 7]


def test_a_log_with_an_unknown_verb_is_refused_and_not_taken_for_leaving(user):
    game = rigged(user, ONE_PLAY, 3, "8").game
    Action.objects.filter(ply=2).update(verb="wink")
    with pytest.raises(DamagedLogError):
        Table.load(game.pk)


def test_an_illegal_move_stores_nothing(user):
    with pytest.raises(IllegalMoveError):
        submit(rigged(user), 1, Bid(1), Actor.PLAYER)
    assert Action.objects.count() == 1


def test_three_passes_deal_again_every_time(user):
    table, deals = shuffled(user), set()
    for _ in range(12):
        deals.add(table.state.deal)
        table = advance(table, 0, 0, 0)
    assert (len(deals), table.redeals, table.state.auction.bids) == (12, 12, ())
    assert table.shuffle.deal(table.game.rules) == table.state.deal
    assert not LedgerEntry.objects.exists()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("seat", "follows"), [(0, None), (None, None), (None, 1)])
def test_no_part_of_the_page_depends_on_hidden_cards(user, seed, seat, follows):
    table, known = rigged(user), follows or seat

    def page(state):
        scene = LiveScene(snapshot(replace(table, state=state), seat, follows))
        return [part.html for part in (*scene.parts().values(), scene.moves())]

    for state in random_game(seed, doubling=seed > 0)[:-1]:
        assert page(state) == page(with_hidden_cards_reshuffled(state, known, Random(seed)))


@pytest.mark.parametrize(
    ("pace", "shortest", "longest"), [("real", 2, 5), ("quick", 1, 2), ("instant", 0.3, 0.3)]
)
def test_a_bots_pause_follows_the_pace_and_not_its_cards(user, pace, shortest, longest):
    Player.remember(user, pace=pace)
    table = rigged(user, ONE_PLAY, 0)
    other_cards = replace(table, state=replace(table.state, deal=BOMB_AND_RUN))
    assert next_move(table) == next_move(other_cards)
    pauses = [next_move(replace(table, ply=ply)).pause for ply in range(200)]
    assert (min(pauses), max(pauses)) == pytest.approx((shortest, longest), abs=0.25)


def test_a_game_against_bots_has_no_clock_and_names_its_bots(user):
    table = rigged(user, tier="master")
    assert (next_move(table), deadline(table)) == (None, None)
    assert table.seats[1].bot.startswith("master-")


@pytest.mark.parametrize(
    "tamper",
    [
        lambda: Player.objects.update(score=5),
        lambda: Player.objects.update(peasant_wins=9),
        lambda: LedgerEntry.objects.all().delete(),
        lambda: LedgerEntry.objects.update(balance=1),
        lambda: Game.objects.update(multiplier=64),
        lambda: Game.objects.update(forfeit=1),
        lambda: Game.objects.update(doubling=False),
        lambda: Game.objects.update(clumped=False),
        lambda: LedgerEntry.objects.update(doubling=False),
        lambda: Game.objects.update(client_seeds=["0"]),
        lambda: Seat.objects.filter(index=1).update(change=1),
        lambda: Action.objects.filter(ply=5).delete(),
        lambda: Action.objects.filter(verb="lay").update(value="R"),
    ],
)
def test_the_audit_finds_any_difference(user, tamper):
    play_out(shuffled(user, doubling=True, clumped=True))
    call_command("audit")
    tamper()
    with pytest.raises(CommandError, match="differences"):
        call_command("audit")
