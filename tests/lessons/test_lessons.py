from itertools import pairwise

import pytest
from django.utils import translation

from accounts.guests import merge_guest
from games.bots.bot import as_move
from games.engine.bidding import Mode
from games.engine.moves import Bid
from games.engine.plays import PASS, Kind
from games.engine.rules import Rules
from games.engine.scoring import settle
from games.engine.state import Phase, State
from games.engine.view import View
from games.lessons.course import LESSONS
from games.models import Game, Player
from games.tables.display.wording import KIND_NAMES
from games.tables.schedule import next_move
from tests.support.games import new_user, signed_in

from .support import lesson_game


def states_of(lesson):
    states = [State.start(lesson.deal, Rules(lesson.mode, 10))]
    for _step, choice in lesson.line:
        seat = (state := states[-1]).turn
        states.append(state.apply(seat, as_move(choice, View.of(state, seat))))
    return states


def rules_used(before, after):
    """The words that must have been read to follow one move, as the engine sees that move."""
    if before.phase is Phase.BIDDING:
        return {"叫分", "17 张"} if before.rules.mode is Mode.POINTS else {"抢地主"}
    play, to_beat, end = after.turns[-1].play, before.to_beat, settle(after)
    may_count = not after.is_endgame
    conditions = {
        str(KIND_NAMES[play.kind]): play is not PASS or before.turn == 0,
        "先出完": end,
        "要更大": to_beat and play is not PASS and before.turn == 0,
        "两家都不出": not to_beat and before.turns and before.turn == 0,
        "2 可不是小牌": before.turn == 0 and "2" in play.ranks,
        "红色大王": "R" in play.ranks,
        "带的牌不算": before.turn == 0 and to_beat and play.body != play.ranks,
        "别的牌型都能炸": play.is_bomb and to_beat,
        "队友": after.landlord != 0,
        "底牌": may_count,
        "倍数就翻一番": may_count and play.is_bomb,
        "春天": end and end.spring and end.landlord_won,
        "反春天": end and end.spring and not end.landlord_won,
    }
    return {words for words, is_used in conditions.items() if is_used}


@translation.override("zh-hans")
def test_every_rule_is_explained_before_the_player_needs_it():
    read, used = "", set()
    for lesson in LESSONS:
        read += str(lesson.title)
        moves = zip(lesson.line, pairwise(states_of(lesson)), strict=True)
        for (step, _choice), (before, after) in moves:
            read += str(step.instruction)
            needed = rules_used(before, after)
            assert {words for words in needed if words not in read} == set(), lesson.name
            used |= needed
        read += str(lesson.summary)
    assert used >= {str(KIND_NAMES[kind]) for kind in Kind} | {"叫分", "抢地主", "春天", "反春天"}
    for words in ("抢回", "不能不出", "不能带 2", "花色", "底分乘倍数", "重新发牌", "中途离开"):
        assert words in read


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_the_player_wins_and_no_opponent_passes_on_what_it_could_beat(lesson):
    states = states_of(lesson)
    assert settle(states[-1]).scores[0] > 0
    assert sum(state.turn == 0 for state in states) == len(lesson.steps)
    for before, after in pairwise(states):
        if before.turn and before.to_beat and after.turns[-1].play is PASS:
            top = [turn.seat for turn in before.turns if turn.cards][-1]
            assert before.must_pass or before.landlord not in (top, before.turn)


def test_each_step_allows_its_move_and_says_why_not_to_every_other(user):
    for lesson in LESSONS:
        table = lesson_game(user, lesson.name)
        for state, (_step, expected) in zip(states_of(lesson), lesson.line, strict=False):
            for choice in state.legal_plays() or map(Bid, state.auction.open_bids):
                if state.turn == 0:
                    move = as_move(choice, View.of(state, 0))
                    objection = table.kind.teacher.objection(table.game, state, move)
                    assert bool(objection) == (choice != expected), (lesson.name, choice)


@pytest.mark.django_db(transaction=True)
def test_a_wrong_try_changes_nothing_and_the_hint_is_the_right_one(open_tab, user):
    table = lesson_game(user, "singles", moves=3)
    tab = open_tab(table, user)
    king, nine = tab.until(lambda screen: screen.my_turn).hand
    assert "这一步不出它" in tab.ask({"do": "check", "cards": king})["text"]
    for cards, why in ((king, "9 就够了"), (f"{king} {nine}", "凑不成"), ("", "你压得住")):
        assert why in tab.ask({"do": "play", "ply": table.ply, "cards": cards})["text"]
    assert tab.ask({"do": "play", "ply": table.ply + 3, "cards": king})["kind"] == "notice"
    assert tab.ask({"do": "autopilot", "on": True})["kind"] == "notice"
    assert tab.ask({"do": "hints"})["cards"] == nine
    assert table.game.actions.count() == table.ply
    assert 'id="score"' not in tab.screen.parts["status"]


def test_a_second_tap_or_a_return_leads_to_the_same_game(client, db):
    assert client.get("/lessons/").context["progress"].next is LESSONS[0]
    addresses = {client.post("/lessons/singles/play/").url for _ in range(2)}
    assert addresses == {Game.objects.get().get_absolute_url()}
    assert client.post("/lessons/nothing/play/").status_code == 404
    assert signed_in(new_user()).get(*addresses).url == "/lessons/"


def test_lessons_count_for_nothing_but_progress_which_follows_a_guest(me, user):
    guest = new_user(is_guest=True)
    lesson_game(guest, "singles", moves=None)
    lesson_game(guest, "passing", moves=1)
    lesson_game(guest, "bidding", moves=None)
    assert (Player.objects.get(user=guest).score, guest.player.wins) == (1000, 0)
    merge_guest(guest.pk, user)
    progress = me.get("/lessons/").context["progress"]
    assert [lesson.name for lesson in progress.done] == ["singles", "bidding"]
    assert progress.next.name == "passing"
    lobby = me.get("/")
    assert lobby.context["is_newcomer"]
    assert "已学 2 课" in lobby.text


@pytest.mark.django_db
def test_a_lesson_never_passes_for_its_player(user):
    Player.remember(user, auto_pass=True)
    stuck = [
        (lesson.name, moves)
        for lesson in LESSONS
        for moves, state in enumerate(states_of(lesson))
        if state.turn == 0 and state.must_pass
    ]
    assert next_move(lesson_game(user, *stuck[0])) is None
