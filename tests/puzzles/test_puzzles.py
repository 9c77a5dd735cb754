import re
from datetime import timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.guests import merge_guest
from games.bots.endgames.solver import Solver
from games.engine.errors import IllegalMoveError
from games.engine.moves import TakeBack
from games.models import Game, Player
from games.puzzles import collection, notation, progress
from games.puzzles.instinct import by_instinct
from games.puzzles.models import PuzzleProgress
from games.scores.audit import differences
from games.tables.table import Table
from tests.support.deals import BOMB_AND_RUN, played
from tests.support.games import new_user, signed_in
from tests.support.puzzles import puzzle_game

from . import minimax

pytestmark = pytest.mark.usefixtures("own_workers")
PUZZLES = list(collection.by_hands().values())
ENGLISH = {"Accept-Language": "en"}


def ask(client, table, what, **data):
    return client.post(f"/games/{table.game.slug}/{what}/", data, headers=ENGLISH)


def solve(user, puzzle):
    line = Solver().main_line(notation.read(puzzle.hands).position)
    return puzzle_game(user, puzzle.hands, *(play.ranks for play in line))


def test_the_minimax_finds_one_winning_lead_in_a_sample_and_it_is_not_the_obvious_one():
    assert len(PUZZLES) >= 500
    small = [one for one in PUZZLES if len(one.hands) <= 16]
    for puzzle in Random(1).sample(small, 40):
        position = notation.read(puzzle.hands).position
        (key,) = minimax.winning_leads(position.hands, position.landlord)
        assert key != by_instinct(position)[0].ranks


def test_the_command_makes_the_chapter_that_ships():
    call_command("make_puzzles", chapter="first", stdout=(out := StringIO()))
    assert collection.FILE.read_text().startswith(out.getvalue())


@pytest.mark.parametrize(
    ("hands", "told"),
    [
        ({"mine": "3 4 a", "next": "5k"}, "You can win.*Single 3.*Single 4"),
        ({"mine": "34", "next": "5"}, "You can't win"),
        ({"mine": "333", "next": "33"}, "hold 5 of “3”, and a deck has only 4"),
        ({"mine": "3", "next": "y"}, "Next player: “Y” is not a card"),
        ({"sides": "last", "mine": "3", "next": "4"}, "Previous player: This hand has no cards"),
    ],
)
def test_a_players_own_hands_get_a_verdict_or_a_cause(client, db, hands, told):
    page = client.get("/puzzles/own/", {"sides": "two"} | hands, headers=ENGLISH)
    assert re.search(told, page.text, re.DOTALL)


def test_the_defence_refutes_a_slip_and_the_player_goes_back_to_it(user, me, open_tab):
    tab = open_tab(table := puzzle_game(user, "34A 5K", "A", "", "3"), user)
    tab.play_to_the_end()
    assert Table.load(table.game.pk).game.outcome == "peasants"
    assert "turn 1: Single A" in ask(me, table, "debrief").text
    ask(me, table, "take-back", ply=tab.screen.ply, to="slip")
    table = Table.load(table.game.pk)
    assert (table.state.turns, table.game.outcome) == ((), "under_way")
    assert list(differences()) == []


def test_taking_back_twice_at_once_takes_back_one_move(user, me):
    table = puzzle_game(user, "3456A 789K", "3", "7", "A", "")
    for _ in range(2):
        ask(me, table, "take-back", ply=table.ply, to="last")
    assert len(Table.load(table.game.pk).state.turns) == 2
    assert ask(signed_in(new_user()), table, "take-back", ply=99, to="start").status_code == 404


def test_a_very_long_game_starts_afresh_and_an_old_one_is_tidied_away(user, me, monkeypatch):
    monkeypatch.setattr("games.puzzles.playing.LONGEST_LOG", 4)
    table = puzzle_game(user, "3456A 789K", "3", "7", "A", "")
    answer = ask(me, table, "take-back", ply=table.ply, to="last")
    fresh = Game.objects.get(outcome="under_way")
    assert answer.url == fresh.get_absolute_url()
    assert (fresh.endgame, Table.load(fresh.pk).state.turns) == (table.game.endgame, ())
    long_ago = timezone.now() - timedelta(days=31)
    Game.objects.update(started_at=long_ago)
    table.game.actions.update(at=long_ago)
    call_command("tidy")
    assert list(Game.objects.all()) == [fresh]


def test_a_game_with_hidden_cards_has_no_taking_back():
    with pytest.raises(IllegalMoveError):
        played(BOMB_AND_RUN, 3, "3").apply(0, TakeBack(0))


def test_a_nudge_names_the_kind_and_then_the_play(user, me):
    table = puzzle_game(user, "*3A K 45")
    assert "Single." in ask(me, table, "nudge").text
    assert "Single A" in ask(me, table, "nudge", nudged=table.ply).text
    assert "turn 1: Single A" in ask(me, puzzle_game(user, "34A 5K", "A", ""), "nudge").text


@pytest.mark.parametrize(
    ("aid", "mark"), [("nudge", "Solved with a nudge"), ("solution", "Solved with the solution")]
)
def test_help_before_solving_is_marked_and_help_afterwards_is_not(user, me, aid, mark):
    ask(me, puzzle_game(user, PUZZLES[0].hands), aid)
    solve(user, PUZZLES[0])
    solve(user, PUZZLES[1])
    ask(me, puzzle_game(user, PUZZLES[1].hands), aid)
    assert me.get("/puzzles/", headers=ENGLISH).text.count(f">{mark}<") == 1
    assert f">{mark}<" in me.get("/puzzles/1/", headers=ENGLISH).text
    assert ">Solved<" in me.get("/puzzles/2/", headers=ENGLISH).text


def test_a_puzzle_of_two_hands_has_no_peasants_to_win_it(user, me):
    table = puzzle_game(user, "34 5", "3", "5")
    page = me.get(f"/games/{table.game.slug}/table/", headers=ENGLISH).text
    assert "went out first" in page
    assert "peasants won" not in page
    assert ">Peasant<" not in page


def test_a_solved_puzzle_is_kept_apart_from_score_and_history(user, me):
    slug = solve(user, PUZZLES[0]).game.slug
    me.post("/reset/")
    assert progress.solved_by(user) == {PUZZLES[0].hands: "solved"}
    assert (Player.of(user).score, Player.of(user).wins) == (1000, 0)
    assert slug not in me.get("/history/").text
    assert me.get("/history/games.jsonl").status_code == 409
    assert me.get(f"/games/{slug}/").status_code == 404
    assert signed_in(new_user()).get(f"/games/{slug}/table/").url == "/puzzles/1/"
    admin = signed_in(new_user(is_staff=True, is_superuser=True))
    assert admin.get(f"/admin/games/game/{Game.objects.get().pk}/change/").status_code == 200


def test_a_guests_progress_comes_along_and_goes_with_the_account(user):
    guest = new_user(is_guest=True)
    ask(signed_in(user), puzzle_game(user, PUZZLES[0].hands), "solution")
    ask(signed_in(guest), puzzle_game(guest, PUZZLES[1].hands), "solution")
    for puzzle in PUZZLES[:2]:
        solve(guest, puzzle)
    merge_guest(guest.pk, user)
    assert progress.solved_by(user) == {PUZZLES[0].hands: "solved", PUZZLES[1].hands: "shown"}
    user.delete()
    assert not PuzzleProgress.objects.exists()
    assert not Game.objects.filter(outcome="under_way").exists()
    assert list(differences()) == []
