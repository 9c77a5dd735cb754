"""What a puzzle tells its player: refutations, ideas and the rating."""

from functools import cache
from random import Random
from statistics import mean

import pytest

from accounts.guests import merge_guest
from games.bots.endgames.solver import Solver
from games.engine.plays import PASS, legal_plays
from games.models import Game
from games.puzzles import notation, progress, ratings
from games.puzzles.chapters import CHAPTERS
from games.puzzles.ideas import Theme, find_idea
from games.puzzles.making.study import study_of
from games.puzzles.models import PuzzleRating
from games.puzzles.ratings import Rating
from games.tables.table import Table
from tests.support.games import new_user, signed_in
from tests.support.puzzles import puzzle_game

from . import minimax
from .test_puzzles import ENGLISH, PUZZLES, ask, solve

pytestmark = pytest.mark.usefixtures("own_workers")


def slip(user, puzzle):
    position = notation.read(puzzle.hands).position
    wins = Solver().winning_plays(position)
    losing = next(play for play in position.legal_plays() if play not in wins)
    return puzzle_game(user, puzzle.hands, losing.ranks)


@pytest.mark.parametrize(
    ("hands", "script", "told"),
    [
        ("34A 5K", ["A"], "The A loses: your opponent then beats the 3 with the"),
        ("3A 4", ["3"], "The 3 loses: your opponent beats it with the 4."),
        ("34A 5K", ["3", "K", ""], "Passing loses: your opponent goes on with the 5."),
        ("*3A K 45", ["3"], "The 3 loses: the next player beats it with the K."),
    ],
)
def test_a_losing_play_is_refuted_before_the_others_move(user, me, hands, script, told):
    assert told in ask(me, puzzle_game(user, hands, *script), "refutation").text


@pytest.mark.parametrize(("hands", "script"), [("34A 5K", ["3"]), ("34 5", ["3"])])
def test_a_winning_play_is_not_refuted_nor_is_one_in_a_game_that_was_lost(user, me, hands, script):
    assert not ask(me, puzzle_game(user, hands, *script), "refutation").text.strip()


@cache
def winning_plays(position):
    return [play for play in position.legal_plays() if minimax.wins(position, play.ranks)]


def is_part_of_a_group(hand, play):
    return len(set(play.ranks)) == 1 and len(play.ranks) < hand.count(play.ranks[0]) <= 3


def test_each_ideas_facts_hold_by_the_minimax():
    seen = set()
    for puzzle in [one for one in PUZZLES if len(one.hands) <= 15][::3]:
        line = study_of(notation.read(puzzle.hands).position).line
        theme, turn, play, trap, other = find_idea(
            line, Solver().winning_plays, puzzle.chapter.themes
        )
        position, made = line[(turn - 1) * len(line[0].position.hands)]
        hand, wins = position.hands[0], winning_plays(position)
        assert (made, play in wins, trap in wins) == (play, True, False)
        assert trap in position.legal_plays()
        rivals = [
            one for seat, one in enumerate(position.hands) if not position.are_allies(seat, 0)
        ]
        answers = [
            (one, reply) for one in rivals for reply in legal_plays(one) if reply.beats(play)
        ]
        match theme:
            case Theme.FEEDS_PARTNER:
                assert not minimax.winning_leads((hand, *rivals), 0)
            case Theme.SPLITS:
                assert all(is_part_of_a_group(hand, one) for one in wins)
                assert other.ranks == play.ranks[0] * hand.count(play.ranks[0])
            case Theme.SACRIFICES:
                assert other.beats(play)
                assert play.beats(trap)
            case Theme.LETS_IT_GO:
                assert (wins, other) == ([PASS], position.to_beat)
            case Theme.FORCES_A_SPLIT:
                assert {is_part_of_a_group(*answer) for answer in answers} == {True}
            case Theme.LEAVES_ONE_ANSWER:
                assert [reply for _, reply in answers] == [other]
            case Theme.UNANSWERED:
                assert answers == []
            case Theme.BOMBS_AT_ONCE:
                assert all(one.is_bomb for one in wins)
            case Theme.BREAKS_BOMB:
                assert all(sum(map(one.ranks.count, set(other.ranks))) > 0 for one in wins)
                assert not any(other.ranks in one.ranks for one in wins)
            case Theme.HOLDS_BOMB | Theme.WINS_LEAD_BACK:
                assert other in [step.play for step in line if step.position.turn == 0]
        seen.add(theme)
    assert len(seen) >= 8


def test_a_solved_puzzle_says_its_idea_and_what_it_did_to_the_rating(user, me):
    puzzle = next(one for one in PUZZLES if one.chapter is CHAPTERS["split"])
    said = ask(me, solve(user, puzzle), "debrief").text
    assert "The key was to split" in said
    assert f"+{round(ratings.of_player(user).value) - 1000}" in said
    assert "Endgame rating" not in ask(me, solve(user, puzzle), "debrief").text


@pytest.mark.parametrize("how", ["refutation", "take-back", "nudge", "solution"])
def test_only_the_first_try_is_rated_and_a_slip_or_help_fails_it(user, me, how):
    is_help = how in ("nudge", "solution")
    table = puzzle_game(user, PUZZLES[0].hands) if is_help else slip(user, PUZZLES[0])
    ask(me, table, how, ply=table.ply, to="last")
    failed = ratings.of_player(user)
    ask(me, table, "take-back", ply=99, to="start")
    solve(user, PUZZLES[0])
    assert ratings.of_player(user) == failed
    assert failed.value < 1000


def test_the_next_puzzle_follows_the_rating_and_stays_in_a_chosen_chapter(user, me):
    def played(**chosen):
        table = Table.load(Game.objects.get(slug=me.post("/puzzles/next/", chosen).url[7:19]).pk)
        return next(one for one in PUZZLES if one.hands == table.game.endgame)

    assert played() == PUZZLES[0]
    PuzzleRating.objects.create(user=user, value=1850, deviation=80)
    assert played().grade == 4
    assert "Practise only this" not in me.get("/puzzles/chapters/bomb/", headers=ENGLISH).text
    solve(user, first := played(chapter="bomb"))
    assert (second := played()) != first
    assert first.chapter is second.chapter is CHAPTERS["bomb"]
    assert me.get("/puzzles/chapters/none/").status_code == 404


def test_a_puzzle_that_good_players_fail_gains_stars_but_not_from_newcomers(db):
    def fail(**rating):
        user = new_user()
        if rating:
            PuzzleRating.objects.create(user=user, **rating)
        progress.note_try(user.pk, puzzle_game(user, PUZZLES[0].hands).game)

    fail()
    assert ratings.of_puzzle(PUZZLES[0]).value == 1000
    for _ in range(3):
        fail(value=1600, deviation=80)
    assert "★★★" in signed_in(new_user()).get("/puzzles/1/").text


def test_ratings_settle_near_the_truth():
    rng, errors = Random(0), []
    for truth in range(700, 2200, 50):
        rating = ratings.NEWCOMER
        for _ in range(40):
            puzzle = Rating(rating.value - progress.EASIER_BY, 100)
            won = rng.random() < 1 / (1 + 10 ** ((puzzle.value - truth) / 400))
            rating = rating.after(puzzle, won=won)
        errors.append(abs(rating.value - truth))
    assert mean(errors) < 100


def test_a_guests_rating_comes_along(user):
    solve(guest := new_user(is_guest=True), PUZZLES[0])
    rating = ratings.of_player(guest)
    merge_guest(guest.pk, user)
    assert ratings.of_player(user) == rating
