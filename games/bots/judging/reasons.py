"""Say why the coach's choice is better than the one made, as a code and the facts behind it.

A reason is worked out from a position, so it can't depend on a hidden card. Trials decide whether
a choice was a mistake, and may find a read that it hinged on. These rules name a difference that
speaks for the advice.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

from games.engine.cards import RANKS, Ranks, without
from games.engine.judging import parse_play
from games.engine.plays import PASS, PLAYS, Grade, Kind, Play, legal_plays
from games.engine.position import BidPosition, DoublePosition, PlayPosition

from ..certainty import Threats, wins_for_certain
from ..planner import ACE, TWO, bomb_plays, bombs_in, fewest_plays, groups, run_out
from .reads import Claim, Effect, Read

NEARLY_OUT, FAR_FROM_OUT = 5, 8  # cards
FEW_PLAYS = 3
EVEN_ODDS = 4  # tenths, or about so
NINE, JACK, KING = map(RANKS.index, "9JK")


class Why(StrEnum):
    """Each value names a rule that speaks for the advice. The book of mistakes stores them."""

    GOES_OUT = auto()
    RUNS_OUT = auto()
    FEEDS_FOR_CERTAIN = auto()
    PARTNER_GOES_OUT = auto()
    WINS_FOR_CERTAIN = auto()
    SOLVED_WIN = auto()

    READ = auto()  # the reason's read says it all

    LAST_CARD = auto()
    LAST_PAIR = auto()
    BLOCKS_LAST_CARD = auto()
    STOPS_RIVAL = auto()
    GUARDS = auto()
    GIVES_UP_LEAD = auto()
    TOO_EASY = auto()
    LEADS_HIGH = auto()

    FEEDS = auto()
    LANDLORD_PASSED = auto()
    PARTNER_UNBEATEN = auto()
    PARTNER_NEARLY_OUT = auto()
    OVER_PARTNER = auto()

    SPLITS_BOMB = auto()
    WASTES_BOMB = auto()
    MISSES_BOMB = auto()
    DOUBLES_WIN = auto()
    DOUBLES_LIKELY_WIN = auto()
    DOUBLES_LOSS = auto()
    SPLITS_SOFT_BOMB = auto()
    MISSES_SOFT_BOMB = auto()
    WASTES_WILD = auto()

    BREAKS_GROUP = auto()
    BREAKS_FOR_NOTHING = auto()
    SPLITS_SET = auto()
    MORE_PLAYS = auto()
    SHEDS = auto()
    KICKERS = auto()
    HIGH_KICKERS = auto()
    RUN_FIRST = auto()
    GROUP_CAN_WAIT = auto()
    WEAK_FIRST = auto()

    TAKES_LEAD = auto()
    NEARLY_OUT = auto()
    WINS_LEAD_BACK = auto()
    SPENDS_CONTROL = auto()
    CHEAPER = auto()
    LOW_FIRST = auto()
    RIVAL_DECLINED = auto()
    NO_HURRY = auto()

    TOO_BOLD = auto()
    TOO_SHY = auto()

    TRIALS = auto()  # no rule fits, and only the rollouts speak for the advice


class Reason(NamedTuple):
    why: Why
    play: Play = PASS  # one that it names, besides the play made and the advice
    then: tuple[Play, ...] = ()  # those that follow the advice
    cards: Ranks = ""
    seat: int = 0
    number: int = 0  # of a seat's cards, of wilds, of plays still needed, or of those that beat one
    fewer: int = 0  # the same, with the advice
    read: Read | None = None

    @property
    def is_specific(self) -> bool:
        return self.why is not Why.TRIALS

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "play": self.play.notation,
            "then": [play.notation for play in self.then],
            "read": self.read and self.read._asdict() | {"play": self.read.play.notation},
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any], wild: str) -> Self:
        if read := stored["read"]:
            read = Read(
                Effect(read["effect"]),
                Claim(read["claim"]),
                tuple(read["seats"]),
                read["is_so"],
                parse_play(read["play"], wild),
                read["tenths"],
            )
        return cls(**stored)._replace(
            why=Why(stored["why"]),
            play=parse_play(stored["play"], wild),
            then=tuple(parse_play(play, wild) for play in stored["then"]),
            read=read,
        )


# These are faults in the player's own hand, whatever the others hold. A read adds to such a reason.
# One with a named effect takes the place of any other.
_OF_THE_HAND = {
    Why.SPLITS_BOMB,
    Why.SPLITS_SOFT_BOMB,
    Why.MISSES_SOFT_BOMB,
    Why.WASTES_WILD,
    Why.BREAKS_GROUP,
    Why.KICKERS,
}


def explain_stake(position: BidPosition | DoublePosition, made: int, advice: int) -> Reason:
    """Return the reason for a bid or a factor: the hand's strong cards, and the plays it needs.

    The number of plays is 0 where it is unknown.
    """
    wild = position.wild if isinstance(position, DoublePosition) else ""
    best = "".join(bombs_in(position.hand)) + RANKS[TWO:] + wild
    strong = "".join(rank for rank in position.hand if rank in best)
    plays = fewest_plays(position.hand, wild)
    why = Why.TOO_BOLD if made > advice else Why.TOO_SHY
    return Reason(why, cards=strong, number=plays or 0)


def explain(position: PlayPosition, made: Play, advice: Play, read: Read | None = None) -> Reason:
    """Return the most telling reason for the advice, given the read that it hinges on, if any."""
    reason = next(_Comparison(position, made, advice).reasons(), Reason(Why.TRIALS))
    if read is None:
        return reason
    if not reason.is_specific:
        return Reason(Why.READ, read=read)
    is_vague = read.effect is Effect.MATTERS
    if read.tenths < EVEN_ODDS or (is_vague and reason.why is Why.RIVAL_DECLINED):
        return reason  # a rule says more than a long shot does, and that rule is a read itself
    if is_vague or reason.why in _OF_THE_HAND:
        return reason._replace(read=read)
    return Reason(Why.READ, read=read)


class _Comparison:
    def __init__(self, position: PlayPosition, made: Play, advice: Play) -> None:
        self.position, self.made, self.advice = position, made, advice
        self.threats, self.next_seat = Threats(position), (position.seat + 1) % 3
        self.leads, self.to_beat = position.to_beat is None, position.to_beat or PASS
        self.follows_partner = not self.leads and position.last_player == position.partner
        # What the next player faced.
        self.standing = self.to_beat if made is PASS else made
        self.after_made = without(position.hand, made.spent)
        self.after_advice = without(position.hand, advice.spent)
        self.plays_after_made = fewest_plays(self.after_made, position.wild)
        self.plays_after_advice = fewest_plays(self.after_advice, position.wild)

    def reasons(self) -> Iterator[Reason]:
        """Yield every reason that holds, the most telling first."""
        yield from self._certain_wins()
        if self.advice is not PASS:
            yield from self._last_cards()
        if self.position.partner is not None:
            yield from self._partnership(self.position.partner)
        yield from self._bombs()
        if self.position.wild:
            yield from self._wilds(self.position.wild)
        yield from self._shape()
        yield from self._control()
        if self.advice is not PASS:
            yield from self._tempo()
        yield from self._patience()

    def _certain_wins(self) -> Iterator[Reason]:
        position, advice = self.position, self.advice
        if not self.after_advice:
            yield Reason(Why.GOES_OUT)
        if not wins_for_certain(position, advice) or wins_for_certain(position, self.made):
            return
        if advice is PASS:
            yield Reason(Why.PARTNER_GOES_OUT, self.to_beat)
        can_beat = self.threats.can_beat
        if not can_beat(advice) and (then := run_out(self.after_advice, can_beat, position.wild)):
            yield Reason(Why.RUNS_OUT, then=then)
        if self.next_seat == position.partner and position.cards_left(self.next_seat) == 1:
            lowest = without(position.unseen, position.known_landlord_cards)[0]
            if advice.kind is Kind.SINGLE and advice.height < RANKS.index(lowest):
                yield Reason(Why.FEEDS_FOR_CERTAIN)
        yield Reason(Why.WINS_FOR_CERTAIN)

    def _last_cards(self) -> Iterator[Reason]:
        position, standing, advice = self.position, self.standing, self.advice
        is_open = bool(self._replies(standing))
        is_safer = advice.kind is not standing.kind or advice.height > standing.height
        for seat in position.opponents if is_open and is_safer else ():
            left = position.cards_left(seat)
            if self.leads and len(standing.ranks) == left <= 2:
                yield Reason(Why.LAST_CARD if left == 1 else Why.LAST_PAIR, seat=seat)
            is_yet_to_play = seat == self.next_seat or self.made is not PASS
            if len(standing.ranks) == left == 1 and is_yet_to_play:
                yield Reason(Why.BLOCKS_LAST_CARD, seat=seat)
        rival = position.last_player
        if self.made is PASS and rival is not None and rival in position.opponents:
            left = position.cards_left(rival)
            if left <= NEARLY_OUT:
                yield Reason(Why.STOPS_RIVAL, self.to_beat, seat=rival, number=left)

    def _partnership(self, partner: int) -> Iterator[Reason]:
        made, advice, left = self.made, self.advice, self.position.cards_left(partner)
        fits = self.leads and len(advice.ranks) == left <= 2 and self._replies(advice)
        if fits and (made.kind is not advice.kind or made.height > advice.height):
            yield Reason(Why.FEEDS, number=left)
        if not (self.follows_partner and advice is PASS):
            return
        if self.next_seat == partner:
            yield Reason(Why.LANDLORD_PASSED, self.to_beat)
        if not self.threats.can_beat(self.to_beat):
            yield Reason(Why.PARTNER_UNBEATEN, self.to_beat)
        if left <= NEARLY_OUT:
            yield Reason(Why.PARTNER_NEARLY_OUT, self.to_beat, number=left)
        yield Reason(Why.OVER_PARTNER, self.to_beat)

    def _bombs(self) -> Iterator[Reason]:
        made, advice = self.made, self.advice
        for bomb in bombs_in(self.position.hand):
            is_kept = bomb in self.after_advice or bomb == advice.spent
            if is_kept and bomb not in self.after_made and bomb != made.spent:
                yield Reason(Why.SPLITS_BOMB, PLAYS[bomb])
        is_saved = made.is_bomb and made.spent in self.after_advice
        if is_saved and not advice.is_bomb and (plays := self.plays_after_made or 0) > 1:
            yield Reason(Why.WASTES_BOMB, number=plays)
        if advice.is_bomb and not made.is_bomb and (plays := self._few_plays_after_advice()):
            yield Reason(Why.MISSES_BOMB, number=plays)

    def _wilds(self, wild: str) -> Iterator[Reason]:
        made, advice = self.made, self.advice
        if advice.grade is Grade.SOFT_BOMB and not made.is_bomb:
            yield Reason(Why.MISSES_SOFT_BOMB)
        for bomb in bomb_plays(self.after_advice, wild) if not made.is_bomb else ():
            left = self.after_made.count(bomb.ranks[0]), self.after_made.count(wild)
            if bomb.grade is Grade.SOFT_BOMB and (sum(left) < 4 or not left[0]):
                yield Reason(Why.SPLITS_SOFT_BOMB, bomb)
        if (number := made.spent.count(wild)) > (fewer := advice.spent.count(wild)):
            yield Reason(Why.WASTES_WILD, number=number, fewer=fewer)

    def _few_plays_after_advice(self) -> int:
        """Return how many plays the advice leaves, if they are known to be few, and otherwise 0."""
        plays = self.plays_after_advice
        return plays if plays and plays <= FEW_PLAYS else 0

    def _shape(self) -> Iterator[Reason]:
        made, advice, broken = self.made, self.advice, self._broken_group()
        number, fewer = self.plays_after_made, self.plays_after_advice
        if number is None or fewer is None:
            return
        if advice is PASS:
            if broken and number >= fewer:
                yield Reason(Why.BREAKS_FOR_NOTHING, broken, number=number, fewer=fewer)
        elif made is PASS:
            if fewer < number and advice.height < ACE and not advice.is_bomb:
                yield Reason(Why.SHEDS, number=number, fewer=fewer)
        elif fewer < number:
            why = Why.BREAKS_GROUP if broken else Why.MORE_PLAYS
            yield Reason(why, broken or PASS, number=number, fewer=fewer)
        elif (made.kind, made.body) == (advice.kind, advice.body):
            spent, spare = without(made.spent, advice.spent), without(advice.spent, made.spent)
            if spent and spare and RANKS.index(spent[-1]) > RANKS.index(spare[-1]):
                yield Reason(Why.KICKERS, cards=spent)

    def _broken_group(self) -> Play | None:
        """Return the longest group that the play made breaks up, and the advice leaves whole."""
        naturals = without(self.position.hand, self.position.wild * 4)
        for group in sorted(groups(naturals), key=len, reverse=True):
            is_kept = _holds(self.after_advice, group) or _holds(self.advice.spent, group)
            if is_kept and not (_holds(self.after_made, group) or _holds(self.made.spent, group)):
                return PLAYS[group]
        return None

    def _control(self) -> Iterator[Reason]:
        made, advice = self.made, self.advice
        if made.is_bomb and not (self.leads or advice.is_bomb or advice is PASS):
            yield Reason(Why.CHEAPER)
        if self._is_top(advice) and not self._is_top(made):
            yield Reason(Why.TAKES_LEAD)
        if made is PASS or made.is_bomb:
            return
        is_lower = made.beats(advice) and _holds(self.after_advice, made.body)
        if is_lower and not self.leads:
            yield Reason(Why.CHEAPER)
        spent = "".join(filter(self._is_control, without(made.spent, advice.spent)))
        if spent and not any(map(self._is_control, advice.spent)):
            yield Reason(Why.SPENDS_CONTROL, cards=spent)
        is_bare = self.leads and self._replies(made) and not self._cover(made, self.after_made)
        if is_bare and (cover := self._cover(advice, self.after_advice)):
            yield Reason(Why.WINS_LEAD_BACK, cover)
        if is_lower:
            yield Reason(Why.LOW_FIRST)

    def _tempo(self) -> Iterator[Reason]:
        position, made, advice, standing = self.position, self.made, self.advice, self.standing
        is_higher = (
            len(advice.ranks) <= 2 and advice.kind is standing.kind and advice.beats(standing)
        )
        number, fewer = len(self._replies(standing)), len(self._replies(advice))
        is_guard = self.next_seat == position.landlord and (
            made is not PASS or self.follows_partner
        )
        if is_guard and is_higher and advice.height >= JACK and fewer < number:
            yield Reason(Why.GUARDS, standing)
        if made is PASS and not advice.is_bomb and (plays := self._few_plays_after_advice()):
            yield Reason(Why.NEARLY_OUT, number=plays)
        if made is PASS and not self.follows_partner and position.last_player == self.next_seat:
            yield Reason(Why.GIVES_UP_LEAD, self.to_beat, seat=self.next_seat)
        if made is not PASS and is_higher and 0 < 3 * fewer <= 2 * number:
            yield Reason(Why.TOO_EASY, number=number, fewer=fewer)
        held = position.hand.count
        is_whole = len(advice.ranks) == held(advice.ranks[0]) <= 2 and advice.kind is made.kind
        is_natural = (made.spent, advice.spent) == (made.ranks, advice.ranks)
        if is_whole and is_natural and len(made.ranks) < held(made.ranks[0]):
            yield Reason(Why.SPLITS_SET, PLAYS[made.ranks[0] * held(made.ranks[0])])
        if self.leads:
            yield from self._order_of_leads()

    def _order_of_leads(self) -> Iterator[Reason]:
        made, advice = self.made, self.advice
        if self.position.partner is not None and advice.kind is not made.kind:
            for declined in self._declined_by_landlord():
                if advice.kind is declined.kind and advice.beats(declined):
                    yield Reason(Why.RIVAL_DECLINED, declined)
        is_run = len(set(advice.body)) > 1 and not advice.is_bomb
        if is_run and len(advice.ranks) > len(made.ranks):
            yield Reason(Why.RUN_FIRST, number=len(advice.ranks))
        is_loose = len(advice.ranks) <= 2 and advice.spent in groups(self.position.hand)
        is_weak = is_loose and advice.height < JACK and len(self._replies(advice)) > 2
        is_strong = len(set(made.body)) == 1 and made.height >= KING and not made.is_bomb
        is_kept = _holds(self.after_advice, made.body) and len(made.body) < 4
        if is_weak and is_strong and is_kept and len(self._replies(PLAYS[made.body])) <= 2:
            yield Reason(Why.WEAK_FIRST, PLAYS[made.body])
        is_guard = self.next_seat == self.position.landlord and len(advice.ranks) <= 2
        if is_guard and len(made.ranks) <= 2 and made.height < advice.height >= NINE:
            yield Reason(Why.LEADS_HIGH)

    def _patience(self) -> Iterator[Reason]:
        position, made, advice = self.position, self.made, self.advice
        kickers = without(made.spent, made.body + position.wild * 4)
        if kickers and RANKS.index(kickers[0]) >= KING and _holds(self.after_advice, kickers):
            yield Reason(Why.HIGH_KICKERS, cards=kickers)
        is_kept = len(made.body) >= 3 and _holds(self.after_advice, made.body)
        if self.leads and is_kept and len(advice.ranks) <= 2 and not made.is_bomb:
            yield Reason(Why.GROUP_CAN_WAIT, PLAYS[made.body])
        rival = position.last_player
        if advice is PASS and rival is not None and rival in position.opponents:
            left = position.cards_left(rival)
            if left >= FAR_FROM_OUT and (made.height > JACK or made.is_bomb):
                yield Reason(Why.NO_HURRY, seat=rival, number=left)

    def _replies(self, play: Play) -> set[Ranks]:
        """Return the bodies with which an opponent might beat a play, bombs aside."""
        return {reply.body for reply in self.threats.answers(play) if not reply.is_bomb}

    def _is_top(self, play: Play) -> bool:
        """Return whether only a bomb could beat a play."""
        return play is not PASS and not play.is_bomb and not self._replies(play)

    def _is_control(self, rank: str) -> bool:
        return RANKS.index(rank) >= TWO or (rank in "KA" and self._is_top(PLAYS[rank]))

    def _cover(self, lead: Play, rest: Ranks) -> Play | None:
        """Return a play that is left in the hand and can win back this lead, if there is one."""
        if lead is PASS or not self._replies(lead):
            return None
        return next(filter(self._is_top, legal_plays(rest, lead, self.position.wild)), None)

    def _declined_by_landlord(self) -> Iterator[Play]:
        plays = self.position.plays
        for turn in range(3, len(plays), 3):
            if plays[turn] is PASS:
                yield plays[turn - 2] if plays[turn - 1] is PASS else plays[turn - 1]


def _holds(hand: Ranks, cards: Ranks) -> bool:
    return not without(cards, hand)
