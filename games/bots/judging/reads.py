"""State facts about a hidden hand as players do, with what follows from each, and the evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from games.engine.cardplay import Trick
from games.engine.cards import RANKS, Ranks, without
from games.engine.judging import readings
from games.engine.plays import PASS, PLAYS, Kind, Play, answers
from games.engine.position import PlayPosition

from ..planner import bomb_plays, bombs_in

FEW_CARDS = 6  # with more, nobody asks whether a hand is a single play
HIGH = "JQKA2"  # the ranks with which a player hopes to keep the lead
MOST_NAMED = 3  # ranks that the evidence lists


class Claim(StrEnum):
    BEATS = auto()  # the hand can beat the read's play in kind, so with a bomb only if that is one
    HOLDS = auto()  # it holds the read's card
    BOMB = auto()  # it can make a bomb
    ONE_PLAY = auto()  # all of it is one play


class Effect(StrEnum):
    """Each value names how a fact makes the advice better than the other play."""

    STANDS = auto()
    IS_ENOUGH = auto()
    WINS_BACK = auto()
    IS_BEATEN = auto()
    IS_WASTED = auto()
    LETS_OUT = auto()
    NO_WAY_BACK = auto()
    MUST_STOP = auto()
    NO_HURRY = auto()

    PARTNER_STANDS = auto()
    PARTNER_IS_BEATEN = auto()
    PARTNER_TAKES = auto()
    PARTNER_GOES_OUT = auto()
    PARTNER_CANNOT = auto()
    LEAVE_TO_PARTNER = auto()
    UP_TO_YOU = auto()

    MATTERS = auto()  # the advice gains where the fact holds, in no way that has a name


class Read(NamedTuple):
    """A read (读牌) says that a claim is so of one of some seats, or of none of them."""

    effect: Effect
    claim: Claim
    seats: tuple[int, ...]
    is_so: bool
    play: Play = PASS
    tenths: int = 0  # how likely it was

    def witness(self, hands: Sequence[Ranks], wild: str) -> tuple[int, Play] | None:
        """Return a seat of which the claim is so in these hands, and the play that shows it."""
        for seat in self.seats:
            if play := _showing(self.claim, self.play, hands[seat], wild):
                return seat, play
        return None

    def is_right(self, hands: Sequence[Ranks], wild: str) -> bool:
        return (self.witness(hands, wild) is not None) == self.is_so


@lru_cache(maxsize=4096)
def _showing(claim: Claim, play: Play, hand: Ranks, wild: str) -> Play | None:
    match claim:
        case Claim.BEATS:
            higher = answers(hand, play, len(hand), wild)
            return next((one for one in higher if one.is_bomb == play.is_bomb), None)
        case Claim.HOLDS:
            return play if play.ranks in hand else None
        case Claim.BOMB:
            return next(iter(bomb_plays(hand, wild)), None)
        case Claim.ONE_PLAY:
            return next(iter(readings(hand, wild)), None)


def possible_reads(position: PlayPosition, made: Play, advice: Play) -> Iterator[Read]:
    """Yield the facts that could make the advice better than the play made, as a player sees it."""
    named = list(_of_opponents(position, made, advice))
    if position.partner is not None:
        named += _of_partnership(position, position.partner, made, advice)
    # Whoever can beat four with kickers has a bomb, which is what a player would say.
    yield from (
        read for read in named if read.play.kind not in (Kind.FOUR_SINGLES, Kind.FOUR_PAIRS)
    )
    for claim, is_so, play in _facts_that_bear_on(position, made, advice):
        for seat in position.opponents:
            if claim is not Claim.ONE_PLAY or 1 < position.cards_left(seat) <= FEW_CARDS:
                yield Read(Effect.MATTERS, claim, (seat,), is_so, play)


def _facts_that_bear_on(
    position: PlayPosition, made: Play, advice: Play
) -> Iterator[tuple[Claim, bool, Play]]:
    """Yield what might be so of an opponent, and would plainly bear on a choice of these plays."""
    widths = {len(play.body) for play in (made, advice) if len(set(play.body)) == 1} - {4}
    held = Counter(without(position.hand, position.wild * 4))
    high = [PLAYS[rank * width] for width in sorted(widths) for rank in HIGH if held[rank] >= width]
    for is_so in (True, False):
        yield Claim.ONE_PLAY, is_so, PASS
        # That the advice can be beaten, or that the play made can't, is no case for the advice.
        against = advice if is_so else made
        yield from ((Claim.BEATS, is_so, play) for play in high if play.body != against.body)
        for card in without("2BR", position.wild) if 1 in widths else ():
            yield Claim.HOLDS, is_so, PLAYS[card]
    if made.is_bomb:
        yield Claim.BOMB, True, PASS
    if advice is not PASS:
        is_top = not _showing(Claim.BEATS, advice, position.unseen, position.wild)
        if is_top or advice.is_bomb:
            yield Claim.BOMB, False, PASS


def _of_opponents(position: PlayPosition, made: Play, advice: Play) -> Iterator[Read]:
    rivals, leads = position.opponents, position.to_beat is None
    is_alike = made.kind is advice.kind and made.body == advice.body
    if advice is not PASS and not is_alike:
        is_lower = made.beats(advice) and not leads
        effect = Effect.IS_ENOUGH if is_lower else Effect.STANDS
        yield Read(effect, Claim.BEATS, rivals, False, advice)
    if leads and not is_alike:
        cover, other = _cover(position, advice), _cover(position, made)
        if cover and cover != other:
            yield Read(Effect.WINS_BACK, Claim.BEATS, rivals, False, cover)
        if other and cover != other:
            yield Read(Effect.NO_WAY_BACK, Claim.BEATS, rivals, True, other)
    is_saved = advice is PASS or made.beats(advice)
    if is_saved and (made.is_bomb or made.height >= RANKS.index("Q")):
        yield Read(Effect.IS_WASTED, Claim.BEATS, rivals, True, made)
    for seat in rivals:
        left = position.cards_left(seat)
        if made is not PASS and not (is_alike or is_saved):
            effect = Effect.LETS_OUT if left == len(made.ranks) else Effect.IS_BEATEN
            yield Read(effect, Claim.BEATS, (seat,), True, made)
        if seat == position.last_player and 1 < left <= FEW_CARDS:
            if made is PASS:
                yield Read(Effect.MUST_STOP, Claim.ONE_PLAY, (seat,), True)
            if advice is PASS:
                yield Read(Effect.NO_HURRY, Claim.ONE_PLAY, (seat,), False)


def _of_partnership(
    position: PlayPosition, partner: int, made: Play, advice: Play
) -> Iterator[Read]:
    to_beat, is_partner_next = position.to_beat, partner == (position.seat + 1) % 3
    if to_beat is None:
        if not advice.is_bomb and not advice.beats(made) and made.body != advice.body:
            goes_out = position.cards_left(partner) == len(advice.ranks)
            effect = Effect.PARTNER_GOES_OUT if goes_out else Effect.PARTNER_TAKES
            yield Read(effect, Claim.BEATS, (partner,), True, advice)
        if not made.is_bomb and made.kind is not advice.kind:
            yield Read(Effect.PARTNER_CANNOT, Claim.BEATS, (partner,), False, made)
    elif position.last_player == partner and not is_partner_next:
        if advice is PASS:
            yield Read(Effect.PARTNER_STANDS, Claim.BEATS, position.opponents, False, to_beat)
        if made is PASS:
            yield Read(Effect.PARTNER_IS_BEATEN, Claim.BEATS, position.opponents, True, to_beat)
    elif position.last_player != partner and is_partner_next:
        if advice is PASS:
            yield Read(Effect.LEAVE_TO_PARTNER, Claim.BEATS, (partner,), True, to_beat)
        if made is PASS:
            yield Read(Effect.UP_TO_YOU, Claim.BEATS, (partner,), False, to_beat)


def _cover(position: PlayPosition, lead: Play) -> Play | None:
    """Return the best single or pair to win back this lead, of cards that no bomb needs."""
    if lead.kind not in (Kind.SINGLE, Kind.PAIR):
        return None
    rest = without(position.hand, lead.spent)
    spare = without(rest, "".join(bombs_in(rest)) + position.wild * 4)
    covers = [play for play in answers(spare, lead, len(lead.ranks)) if play.kind is lead.kind]
    return covers[-1] if covers and covers[-1].height >= RANKS.index("T") else None


class Clue(StrEnum):
    PASSED = auto()  # the seats have let a play go by that was no harder to beat
    JUST_PASSED = auto()  # the same, at their last turn
    HIGHER_OUT = auto()  # these are all the ranks still out that beat the play
    CARDS_OUT = auto()  # so many of the read's card are still out
    BOMBS_OUT = auto()  # these are all the bombs that the unseen cards hold
    WILDS_OUT = auto()  # so many wilds are still out
    CARDS_LEFT = auto()  # the seats have so many cards


class Evidence(NamedTuple):
    clue: Clue
    plays: tuple[Play, ...] = ()
    number: int = 0


def evidence_for(read: Read, position: PlayPosition) -> Evidence:
    """Return the public fact that bears most on a read."""
    unseen, wild, play = position.unseen, position.wild, read.play
    wilds = unseen.count(wild) if wild and play.kind is not Kind.SINGLE else 0
    if not read.is_so and (passed := _passed_on(read, position)):
        return passed
    if read.claim is Claim.HOLDS:
        return Evidence(Clue.CARDS_OUT, (play,), unseen.count(play.ranks))
    if wilds and read.is_so and read.claim is not Claim.ONE_PLAY:
        return Evidence(Clue.WILDS_OUT, number=wilds)
    if not wilds and read.claim is Claim.BOMB:
        bombs = tuple(PLAYS[ranks] for ranks in bombs_in(unseen))
        if len(bombs) <= MOST_NAMED:
            return Evidence(Clue.BOMBS_OUT, bombs)
    if not wilds and read.claim is Claim.BEATS and len(set(play.body)) == 1 and len(play.body) < 4:
        lowest = PLAYS[play.body]
        higher = tuple(one for one in answers(unseen, lowest, 3) if not one.is_bomb)
        if len(higher) <= MOST_NAMED:
            return Evidence(Clue.HIGHER_OUT, higher)
    return Evidence(Clue.CARDS_LEFT, number=sum(map(position.cards_left, read.seats)))


def _passed_on(read: Read, position: PlayPosition) -> Evidence | None:
    """Return the latest play of their opponents' that the read's seats all could have beaten, and
    didn't, if the claim were so of them."""
    if read.claim not in (Claim.BEATS, Claim.HOLDS):
        return None
    plays, passes = position.plays, dict[int, set[int]]()
    for turn, play in enumerate(plays):
        if play is PASS:
            top = turn - 1 - (Trick.of(plays[:turn]).passes > 0)
            if (turn % 3 == 0) != (top % 3 == 0):  # the landlord's turns are the thirds
                passes.setdefault(top, set()).add((position.landlord + turn) % 3)
    for top in sorted(passes, reverse=True):
        play = plays[top]
        is_same = read.claim is Claim.BEATS and (play.kind, play.body, play.grade) == (
            read.play.kind,
            read.play.body,
            read.play.grade,
        )
        is_lower = read.play.beats(play) and read.play.is_bomb == play.is_bomb
        if passes[top] >= set(read.seats) and (is_same or is_lower):
            return Evidence(Clue.JUST_PASSED if len(plays) - top <= 3 else Clue.PASSED, (play,))
    return None
