"""Words plays, bids and refusals in the player's language."""

from functools import lru_cache
from typing import TypeAlias

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, override, pgettext_lazy

from games.engine.bidding import Auction, Mode
from games.engine.cards import Card, Cards, arranged, without
from games.engine.doubling import DOUBLE, NO_DOUBLE, OPEN_HAND
from games.engine.errors import IllegalMoveError, Reason
from games.engine.judging import as_read
from games.engine.plays import PASS, Grade, Kind, Play

# Cards as they are drawn. A wild is followed by the rank that it stands for, as in `7h=9`.
Faces: TypeAlias = tuple[str, ...]

KIND_NAMES = {
    Kind.PASS: pgettext_lazy("play", "Pass"),
    Kind.SINGLE: gettext_lazy("Single"),
    Kind.PAIR: gettext_lazy("Pair"),
    Kind.TRIO: gettext_lazy("Trio"),
    Kind.TRIO_SINGLE: gettext_lazy("Trio with a single"),
    Kind.TRIO_PAIR: gettext_lazy("Trio with a pair"),
    Kind.STRAIGHT: gettext_lazy("Straight"),
    Kind.PAIR_RUN: gettext_lazy("Run of pairs"),
    Kind.PLANE: gettext_lazy("Airplane"),
    Kind.PLANE_SINGLES: gettext_lazy("Airplane with singles"),
    Kind.PLANE_PAIRS: gettext_lazy("Airplane with pairs"),
    Kind.FOUR_SINGLES: gettext_lazy("Four with two cards"),
    Kind.FOUR_PAIRS: gettext_lazy("Four with two pairs"),
    Kind.BOMB: gettext_lazy("Bomb"),
    Kind.ROCKET: gettext_lazy("Rocket"),
}
_BOMBS_WITH_WILDS = {
    Grade.SOFT_BOMB: gettext_lazy("Soft bomb"),
    Grade.HARD_BOMB: gettext_lazy("Hard bomb"),
    Grade.WILD_BOMB: gettext_lazy("Wild bomb"),
}
FACTORS = {
    NO_DOUBLE: gettext_lazy("No double"),
    DOUBLE: gettext_lazy("Double"),
    OPEN_HAND: gettext_lazy("Open hand"),
}
_RUNS = (Kind.STRAIGHT, Kind.PAIR_RUN, Kind.PLANE, Kind.PLANE_SINGLES, Kind.PLANE_PAIRS)
_REASONS = {
    Reason.GAME_OVER: gettext_lazy("The game is over"),
    Reason.OUT_OF_TURN: gettext_lazy("It's not your turn yet"),
    Reason.STILL_BIDDING: gettext_lazy("The bidding isn't over yet"),
    Reason.BIDDING_OVER: gettext_lazy("The bidding is over"),
    Reason.BID_NOT_OPEN: gettext_lazy("You can't make that bid now"),
    Reason.STILL_DOUBLING: gettext_lazy("The doubling isn't over yet"),
    Reason.FACTOR_NOT_OPEN: gettext_lazy("You can't choose that now"),
    Reason.NO_TAKING_BACK: gettext_lazy("There is nothing to take back"),
    Reason.NOT_HELD: gettext_lazy("You don't hold those cards"),
    Reason.REPEATED_CARD: gettext_lazy("A card can't be played twice"),
    Reason.MUST_LEAD: gettext_lazy("It's your lead, so you can't pass"),
    Reason.NO_SUCH_PLAY: gettext_lazy("These cards don't make a play"),
    Reason.NEEDS_READING: gettext_lazy("Choose what the wilds stand for"),
    Reason.WRONG_READING: gettext_lazy("These cards can't stand for %(reading)s"),
    Reason.JOKERS_AS_KICKERS: gettext_lazy("Both jokers can't be kickers"),
    Reason.RUN_TOO_HIGH: gettext_lazy("%(kind)s: a run can't hold a %(rank)s"),
    Reason.RUN_TOO_SHORT: gettext_lazy("%(kind)s: needs at least %(size)s cards"),
    Reason.RUN_BROKEN: gettext_lazy("%(kind)s: there is a gap"),
    Reason.WRONG_KIND: gettext_lazy("You need: %(kind)s"),
    Reason.WRONG_LENGTH: gettext_lazy("You need: %(kind)s of %(size)s cards"),
    Reason.TOO_LOW: gettext_lazy("Not high enough"),
}
_PLANE_TOO_HIGH = gettext_lazy("An airplane's trios can't include %(rank)ss")
_SUITS = {
    "s": gettext_lazy("%(rank)s of spades"),
    "h": gettext_lazy("%(rank)s of hearts"),
    "c": gettext_lazy("%(rank)s of clubs"),
    "d": gettext_lazy("%(rank)s of diamonds"),
}
_JOKERS = {"B": gettext_lazy("small joker"), "R": gettext_lazy("big joker")}


def rank_name(rank: str) -> str:
    return str(_JOKERS.get(rank, "10" if rank == "T" else rank))


def card_name(card: Card) -> str:
    return str(_SUITS.get(card[1:], "%(rank)s")) % {"rank": rank_name(card[0])}


def kind_name(play: Play, wild: str = "") -> str:
    """Return the name of a play's kind. A game with wilds has three kinds of bomb."""
    return str(
        _BOMBS_WITH_WILDS[play.grade] if wild and play.kind is Kind.BOMB else KIND_NAMES[play.kind]
    )


def play_name(play: Play, wild: str = "") -> str:
    ranks = play.body + without(play.ranks, play.body)
    return f"{kind_name(play, wild)} {' '.join(map(rank_name, ranks))}".strip()


def marked(cards: Cards, wild: str) -> Faces:
    """Return cards as they are held, with any wilds marked and at the high end."""
    if not wild:
        return cards
    return tuple(f"{card}={wild}" if card[0] == wild else card for card in arranged(cards, wild))


def as_laid(cards: Cards, play: Play, wild: str = "") -> Faces:
    """Return a play's cards in the order in which they lie: its body, and then its kickers."""
    if wild:
        read = as_read(cards, play, wild)
        return tuple(f"{card}={rank}" if card[0] == wild else card for card, rank in read)
    return tuple(sorted(cards, key=lambda card: card[0] not in play.body))


def bid_name(mode: Mode, earlier: tuple[int, ...], bid: int) -> str:
    if mode is Mode.POINTS:
        return _("%(bid)s pt") % {"bid": bid} if bid else _("No bid")
    if any(earlier):
        return _("Rob") if bid else _("Don't rob")
    return _("Call") if bid else _("No bid")


def bids_made(auction: Auction) -> list[tuple[int, str]]:
    """Return each bid so far, as its seat and its name."""
    return [
        (auction.bidder(index), bid_name(auction.mode, auction.bids[:index], bid))
        for index, bid in enumerate(auction.bids)
    ]


def refusal(error: IllegalMoveError) -> str:
    facts, reason = dict(error.facts), error.reason
    if isinstance(kind := facts.get("kind"), Kind):
        facts["kind"] = KIND_NAMES[kind]
        if reason is Reason.WRONG_KIND and kind in _RUNS:
            reason = Reason.WRONG_LENGTH  # say the size at once, to save a second try
    if "rank" in facts:
        facts["rank"] = rank_name(str(facts["rank"]))
        if kind is Kind.PLANE:  # it may well have one as a kicker
            return str(_PLANE_TOO_HIGH) % facts
    if "reading" in facts:
        facts["reading"] = " ".join(map(rank_name, str(facts["reading"])))
    return str(_REASONS[reason]) % facts


_SPOKEN_RANKS = dict(
    zip("3456789TJQKA2BR", [*"三四五六七八九十勾圈K尖二", "小王", "大王"], strict=True)
)
_SPOKEN_KINDS = {Kind.SINGLE: "{}", Kind.PAIR: "对{}", Kind.TRIO: "三个{}"}


@lru_cache(maxsize=256)
@override("zh-hans")
def spoken_play(play: Play, wild: str = "") -> str:
    """Return a play as it is called out at a table: in Chinese, whatever the page's language."""
    if play is PASS:
        return "要不起"
    pattern = _SPOKEN_KINDS.get(play.kind)
    return pattern.format(_SPOKEN_RANKS[play.ranks[0]]) if pattern else kind_name(play, wild)


def spoken_wild(wild: str) -> str:
    return f"癞子是{_SPOKEN_RANKS[wild]}"
