import re
from html import unescape
from urllib.parse import urlencode

import pytest
from django.test import Client

from games.bots.novice import Novice
from games.bots.protocol import answer
from games.engine.cards import ranks_of
from games.engine.errors import MalformedError
from games.engine.fields import Fields
from games.models import Game, Player
from games.scores.audit import differences
from games.tables.table import Table
from tests.support.coach import text_of
from tests.support.deals import BOMB_AND_RUN
from tests.support.games import friends_game, new_user, play_out, rigged, shuffled
from tests.support.puzzles import daily_game, puzzle_game, short_day

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("own_workers")]
HEADERS = {"Accept-Language": "en", "HX-Request": "true"}
HAND = "3455789TJQKAA222R"
POSITION = {"hand": HAND, "bottom": "46K", "plays": "44", "sides": "last"}
REQUEST = {"seat": 1, "hand": HAND, "landlord": 0, "bottom": "46K", "plays": ["44"]}
WILD = {"wild": "on", "wild_rank": "7"}
OPEN = {"doubling": "on", "factor_2": 4, "open": "33446667889TTJJQQKKB"}


def ask(client=None, **fields):
    return (client or Client()).get("/ask/", fields, headers=HEADERS)


def told(page):
    return unescape(text_of(page.text))


def test_the_board_and_the_protocol_give_the_same_figures():
    page = ask(**POSITION, said="对A")
    reply = answer(Novice(), Fields(REQUEST | {"analysis": True, "compare": ["AA"]}))
    shown = [option.figure for option in page.context["advice"].options]
    assert shown == [f"{chance:.0%}" for chance in reply["chances"].values()]
    assert "AA" in reply["chances"]
    for seat, reading in zip((2, 0), page.context["readings"], strict=True):
        percents = {rank: round(100 * chance) for rank, chance in reply["holds"][seat].items()}
        assert {cell.rank: cell.percent for cell in reading.cells} == percents
    assert reply["holds"][0]["K"] == 1  # from the bottom


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"compare": ["33"]}, "compare 1: the play is not high enough"),
        ({"compare": ["", "KK"]}, "compare 2: the hand lacks it"),
        ({"compare": [""] * 501}, "at most 500"),
        ({"rules": ["doubling"], "doubles": [], "plays": []}, "only for the card play"),
    ],
)
def test_the_protocol_refuses_what_cant_be_analysed(more, message):
    with pytest.raises(MalformedError, match=message):
        answer(Novice(), Fields(REQUEST | {"analysis": True} | more))


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"hand": "王炸 2222 AAA KKK 9到Q Q"}, "The coach says: [123] pt"),
        ({"hand": "王炸 2222 AAA KKK 9到Q Q", "bids": "rob1", **WILD}, "The coach says: Rob"),
        ({"hand": "3344556688TTJJ79K", "bids": "points2"}, "The coach says: No bid"),
        (POSITION | {"plays": "", "doubling": "on", "factor_0": "ask"}, "says: (No d|D)ouble"),
        (POSITION | {"bottom": "", "clumped": "on"}, "The coach says: "),
        (POSITION | WILD | {"plays": "47=44"}, "The coach says: "),
        (POSITION | OPEN, "The coach says: .* Landlord small joker 100% 2 0% "),
        (POSITION | {"plays": "44-55"}, "Partner is to play.*Reading the cards"),
        (POSITION | {"plays": "", "said": "对4"}, "The coach says: "),
        ({"hand": "3A", "plays": "3456789TJQKA-P-P-2222-P-P-BR-P-P", "sides": "mine"}, "says: "),
    ],
)
def test_each_kind_of_question_is_answered_and_can_be_played_on(user, me, fields, expected):
    page = ask(me, **fields)
    assert re.search(expected, told(page))
    me.post(f"/ask/play/?{page.context['query']}")
    table = Table.load(Game.objects.get(kind="practice").pk)
    assert ranks_of(table.state.hands[0]) == ranks_of(page.context["hand"])
    assert len(table.state.turns) == len(page.context["entries"])
    play_out(table)
    assert (Player.of(user).score, list(differences())) == (1000, [])


def test_a_hand_may_be_given_as_dealt_or_as_it_is_now():
    later = POSITION | {"plays": "44-55-66-88"}
    pages = [ask(**later | {"hand": hand}) for hand in (HAND, HAND.replace("55", ""))]
    assert pages[0].context["advice"] == pages[1].context["advice"]
    assert len(pages[0].context["hand"]) == 15


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hand": "3 4 5 y"}, "My hand: “Y” is not a card"),
        ({"hand": "345"}, "My hand has 3 cards, and should have 17"),
        ({"sides": "mine", "plays": ""}, "includes the bottom cards"),
        ({"sides": "bid", "hand": HAND[1:]}, "You gave 16 cards"),
        ({"sides": "bid", "hand": "2" * 5 + HAND[:12]}, "5 of “2”, and a deck has 4"),
        ({"plays": "22"}, "5 of “2”, and a deck has 4"),
        ({"plays": "44-33"}, "Play 2: “33”: Not high enough"),
        ({"plays": "P"}, "so you can't pass"),
        ({"plays": "44-66"}, "can't have played the pair of 6s"),
        ({"bottom": "46R"}, "can't have had these bottom cards"),
        ({"bottom": "46"}, "all three bottom cards"),
        ({"plays": "3456789TJQKA-P-P-66688899"}, "“66688899”"),
        ({"plays": "3456789TJQKA-P-P-8899TTJJ"}, "no cards left"),
        ({"wild": "on"}, "which rank is wild"),
        ({"doubling": "on", "factor_1": 4}, "Only the landlord"),
        (OPEN | {"open": OPEN["open"][:-1] + "R"}, "The open hand has cards that you hold"),
        ({"plays": "3-" * 400}, "at most 600"),
        ({"sides": "nobody"}, "The landlord is: "),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(fields, cause):
    assert cause in told(page := ask(**POSITION | fields))
    assert "The coach says" not in page.text
    assert Client().post(f"/ask/play/?{urlencode(POSITION | fields)}").status_code == 400
    assert Client().get("/ask/", POSITION | fields).status_code == 200


@pytest.mark.parametrize(
    ("fields", "plays"),
    [
        ({"do": "add", "said": "对五"}, "44-55"),
        ({"do": "add", "said": "5 5，要不起 KK；过"}, "44-55-P-KK-P"),
        ({"do": "add", "said": "5 7"}, "44"),
        ({"do": "add", "said": "5 7", **WILD}, "44-57=55"),
        ({"do": "add", "said": "66"}, "44"),
        ({"do": "add", "said": "66", "hand": ""}, "44-66"),
        ({"do": "P"}, "44-P"),
        ({"do": "undo"}, ""),
        ({"do": "undo", "plays": "44-57=55"}, "44"),
    ],
)
def test_plays_are_entered_and_undone(fields, plays):
    assert ask(**POSITION | fields).context["plays"] == plays


def test_cards_with_several_readings_are_offered_as_each():
    fields = POSITION | WILD | {"plays": "", "said": "6667"}
    offered = ask(**fields, do="add").context["readings_offered"]
    assert [ask(**fields, do=do).context["plays"] for _, do in offered] == [
        "6667=6666",
        "6667=6667",
    ]


def test_a_link_opens_the_same_answer_even_with_a_chats_words_on_its_end():
    first = ask(**POSITION | {"hand": "3 4 对5 7到K 对A 三个2 大王"})
    again = Client().get(first.context["link"].url + "。快看", follow=True, headers=HEADERS)
    assert again.context["advice"] == first.context["advice"]


GAMES = {
    "scored": lambda user: shuffled(user),
    "friends": lambda user: friends_game(user, new_user()),
    "daily": lambda user: daily_game(user, short_day()[1]),
}


@pytest.mark.parametrize("kind", GAMES)
def test_only_the_askers_own_hand_is_refused_and_only_until_the_end(user, me, kind):
    table = GAMES[kind](user)
    own = table.seat_of(user.pk).index
    hands = [ranks_of(hand) for hand in table.state.deal.hands]
    refused = ["isn't over" in told(ask(me, hand=hand)) for hand in hands]
    assert refused == [seat == own for seat in range(3)]
    assert me.post(f"/ask/play/?hand={hands[own]}&sides=bid").status_code == 409
    assert "The coach says" in ask(hand=hands[own]).text
    play_out(table)
    assert "The coach says" in ask(me, hand=hands[own]).text


def test_ones_own_hand_is_refused_whatever_past_or_bottom_it_is_given(user, me):
    rigged(user, BOMB_AND_RUN, 3, "3456789TJQK", "", "")
    puzzle_game(user, "3A 5K")
    for hand, plays in [
        ("3456789TJQKA2222B" + "345", ""),
        ("AAA2222BR", "33344-P-P-555666-P-P"),
        ("3A", "3456789TJQKA-P-P-2222-P-P-BR-P-P"),
    ]:
        assert "isn't over" in told(ask(me, hand=hand, plays=plays, sides="mine"))


def test_a_long_list_of_plays_is_refused_at_its_first_impossible_one():
    assert "at most" in told(ask(**WILD, sides="mine", do="345777789TJA;p;p;" * 100))
    page = ask(**WILD, sides="mine", do="7777;p;p;7777;p;p;nonsense")
    assert page.context["problems"] == ask(sides="mine", do="7777;p;p;7777").context["problems"]
