"""Read a hand as people type it: 对3 三个5 9到K 大王 (docs/formats.md, "Typed hands")."""

import re
import unicodedata
from enum import StrEnum

from .cards import RANKS, Ranks, ranks_of
from .errors import MalformedError

MOST_CHARACTERS = 200


class Problem(StrEnum):
    """A problem says why a text is refused. Its value is for programs; pages word their own."""

    TOO_LONG = "a hand is written in at most {most} characters"
    NOT_A_CARD = "'{text}' is not a card"
    NO_ONE = "there is no 1; write A for an ace, and 10 for a ten"
    CARD_MISSING = "a card is missing beside '{text}'"
    WHICH_JOKER = "'{text}' could mean the small joker (B) or the big joker (R)"
    DIAMOND_OR_JOKER = "'{text}' could mean {one} (a diamond) or {other} (with the big joker)"
    TWO_MEANINGS = "'{text}' could mean {one} or {other}"


class UnreadableHandError(MalformedError):
    """The text is no hand, or could be two. The facts `one` and `other` are rank strings."""

    def __init__(self, problem: Problem, **facts: object) -> None:
        super().__init__(problem.format(**facts))
        self.problem = problem
        self.facts = facts


_RANKS_BY_NAME = {
    **{rank: rank for rank in RANKS[:13]},
    **dict(zip("二三四五六七八九十", "23456789T", strict=True)),
    **dict(zip("勾钩鉤圈尖", "JJJQA", strict=True)),
    "10": "T",
    "0": "T",
    "老K": "K",
}
_COUNTS_BY_NAME = {
    **{str(count): count for count in range(1, 11)},
    **{numeral: count for count, numeral in enumerate("一二三四五六七八九十", 1)},
    "单": 1,
    "两": 2,
    "兩": 2,
    "俩": 2,
    "仨": 3,
}

_RANK = f"(?:{'|'.join(_RANKS_BY_NAME)})"
_NUMERAL = "[一二三四五六七八九十]"
_MEASURE = "[个個张張条]"
_SUIT = "(?:[黑红紅]桃|[红紅]心|[梅草]花|方[块塊片]|[♠♥♣♦♤♡♧♢])"
_COUNT = rf"""(?:
    [一1]?[对對]子?
  | (?:10|[1-9单两兩]){_MEASURE} | [单两兩俩仨]
  | (?<=[对對个個张張]{_NUMERAL}){_NUMERAL}{_MEASURE}  # in 对三三个5, the first 三 is taken
  | (?<!{_NUMERAL})(?!十J){_NUMERAL}(?:{_MEASURE}|(?=[0-9A-Z]))  # 十J begins a run
)"""
_TOKEN = re.compile(
    rf"""
    (?P<rocket>王炸|火箭|王王|(?:[双雙]|[一1]?[对對]|[两兩俩二2]{_MEASURE}|[两兩俩])[王鬼])
  | (?P<little_two>(?<!大)小[2二](?![2二]))
  | (?P<count>{_COUNT})? (?:
        (?P<small_joker>小[王鬼]?|(?:SMALL|BLACK)\ ?JOKER|B(?!IG)|X)
      | (?P<big_joker>大[王鬼]?|(?:BIG|RED)\ ?JOKER|R|D)
      | (?P<some_joker>[王鬼]|JOKER)
      | (?P<first>(?P<start>{_RANK})(?P=start)*) (?P<joiner>[到-])
        (?P<last_count>{_COUNT})? (?P<last>(?P<end>{_RANK})(?P=end)*)
      | {_SUIT}? (?P<rank>{_RANK}) (?P<suit>[SHCD](?!MALL)|[♠♥♣♦♤♡♧♢](?!{_RANK}))?
    )
  | (?P<stray>{_COUNT}|{_SUIT}|到)
  | (?P<unknown>[^\ -])
    """,
    re.VERBOSE,
)


def read_hand(text: str) -> Ranks:
    """Return the ranks that the text names, low to high. Raise UnreadableHandError otherwise.

    Whether a deck or a hand can hold that many cards is for the caller to check.
    """
    if len(text) > MOST_CHARACTERS:
        raise UnreadableHandError(Problem.TOO_LONG, most=MOST_CHARACTERS)
    tokens = list(_TOKEN.finditer(_normalised(text)))
    return ranks_of("".join(map(_cards_in, tokens)) + _joker_written_as_a_suit(tokens))


def _normalised(text: str) -> str:
    """Return the text in capitals, with one kind each of separator, dash and "to"."""
    text = unicodedata.normalize("NFKC", text).upper()
    text = re.sub("[\u200b\ufe0e\ufe0f\ufeff]", "", text)
    text = re.sub(r"\s*(?:[到至~〜]|TO)\s*", "到", text)
    text = re.sub(r"\s*(?:[-\u2010-\u2015\u2212]+|\.{2,}(?=\w))\s*", "-", text)
    text = re.sub(r"""[\s,.;:!?、。·/|+带帶和()\[\]【】「」"'“”]+""", " ", text)
    # A word with several dashes is a list of cards, such as 10-J-Q.
    words = (word.replace("-", " ") if word.count("-") > 1 else word for word in text.split())
    # A count or a suit that stands alone belongs to the card after it.
    return re.sub(rf"(?<!\S)({_COUNT}|{_SUIT})\ ", r"\1", " ".join(words), flags=re.VERBOSE)


def _cards_in(token: re.Match[str]) -> str:
    if token["rocket"]:
        return "BR"
    if token["small_joker"] or token["big_joker"]:
        return ("B" if token["small_joker"] else "R") * _count(token["count"])
    if token["rank"]:
        return _RANKS_BY_NAME[token["rank"]] * _count(token["count"])
    if token["joiner"]:
        return _run(token)
    if token["little_two"]:  # 小二 is a pet name for the 2
        raise UnreadableHandError(Problem.TWO_MEANINGS, text=token[0], one="2", other="2B")
    if token["some_joker"]:
        raise UnreadableHandError(Problem.WHICH_JOKER, text=token[0])
    if token[0] in ("1", "一"):
        raise UnreadableHandError(Problem.NO_ONE)
    problem = Problem.CARD_MISSING if token["stray"] else Problem.NOT_A_CARD
    raise UnreadableHandError(problem, text=token[0])


def _count(text: str | None) -> int:
    if text is None:
        return 1
    if "对" in text or "對" in text:
        return 2
    return _COUNTS_BY_NAME[re.sub(_MEASURE, "", text)]


def _run(token: re.Match[str]) -> str:
    """Return the cards of two ranks with 到 or a dash between them, such as 3到7 or 33到55."""
    start, end = _RANKS_BY_NAME[token["start"]], _RANKS_BY_NAME[token["end"]]
    first = start * token["first"].count(token["start"]) * _count(token["count"])
    last = end * token["last"].count(token["end"]) * _count(token["last_count"])
    if token["joiner"] == "到" and token["count"] and len(last) == 1:  # 对3到5
        last = end * len(first)
    low, high = sorted(map(RANKS.index, (start, end)))
    between, is_even = RANKS[low + 1 : high], len(first) == len(last)
    run = "".join(rank * max(len(first), len(last)) for rank in RANKS[low : high + 1])
    if token["joiner"] == "到":
        if is_even:
            return run
        other = first + between + last  # 33到7 may be a 3 and a straight
    else:
        if not (is_even and between):  # 3-4 and 333-7 can only be lists
            return first + last
        other = first + last
    raise UnreadableHandError(Problem.TWO_MEANINGS, text=token[0], one=ranks_of(other), other=run)


def _joker_written_as_a_suit(tokens: list[re.Match[str]]) -> str:
    """Return "R" if a D straight after a rank, as in 2D, is the big joker and not a diamond."""
    doubtful = [token for token in tokens if token["suit"] == "D"]
    has_other_suits = any(
        token["suit"] not in (None, "D") or re.search(_SUIT, token[0]) for token in tokens
    )
    has_big_joker = any(token["big_joker"] == "D" for token in tokens)
    if len(doubtful) != 1 or has_other_suits or has_big_joker:  # a deck has only one big joker
        return ""
    if any(token["small_joker"] == "X" for token in tokens):
        return "R"
    cards = _cards_in(doubtful[0])
    raise UnreadableHandError(
        Problem.DIAMOND_OR_JOKER, text=doubtful[0][0], one=cards, other=cards + "R"
    )
