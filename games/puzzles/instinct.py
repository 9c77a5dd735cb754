"""Finds what a player would try first in an endgame, by instinct or from 提示."""

from collections.abc import Sequence
from random import Random

from games.bots.hints import hints
from games.bots.planner import Harm, Option, options
from games.engine.cards import BOTTOM_SIZE, DECK_RANKS, RANKS, hand_size, ranks_of, without
from games.engine.endgame import OpenPosition
from games.engine.plays import PASS, PLAYS, Kind, Play
from games.engine.position import PlayPosition

FADING = 0.5  # each play in the order of instinct is this much less likely than the one before


def by_instinct(position: OpenPosition) -> list[Play]:
    """Return the legal plays as a person would try them: low whole groups, splits, then bombs."""
    hand, seat = position.hands[position.turn], position.turn
    rivals = [held for one, held in enumerate(position.hands) if not position.are_allies(one, seat)]
    last_card = any(len(held) == 1 for held in rivals)

    def order(option: Option) -> tuple[int, ...]:
        play = option.play
        is_risky = last_card and play.kind is Kind.SINGLE
        lowest = -play.height if is_risky else RANKS.index(play.ranks[0])
        return play.ranks != hand, option.harm, is_risky, lowest, -len(play.ranks)

    ranked = sorted(options(hand, position.to_beat), key=order)
    plays = [option.play for option in ranked]
    if position.to_beat:
        harmless = sum(option.harm is Harm.NONE for option in ranked)
        place = (hand in PLAYS) if position.is_following_an_ally else min(max(harmless, 1), 2)
        plays.insert(place, PASS)
    return [*plays, *(play for play in position.legal_plays() if play not in plays)]


def is_obvious_lead(position: OpenPosition, play: Play) -> bool:
    """Return whether a lead sheds cards in bulk, or is the first that a person would try."""
    longest = max(len(lead.ranks) for lead in position.legal_plays())
    return len(play.ranks) >= max(longest - 1, 3) or play is by_instinct(position)[0]


def chance_by_instinct(plays: list[Play], wins: list[Play]) -> float:
    """Return the chance of picking a winning play, from plays listed in the order of instinct."""
    weights = {play: FADING ** min(place, 5) for place, play in enumerate(plays)}
    return sum(weights[play] for play in wins) / sum(weights.values())


def first_hint(start: OpenPosition, line: Sequence[Play] = ()) -> Play:
    """Return the player's first hint after this line. With two hands, a third seat only passes."""
    plays, hand = _plays_before(start), start.hands[0]
    bottom = ranks_of("".join(play.ranks for play in plays[::3])[:BOTTOM_SIZE])
    for turn, play in enumerate(line):
        plays += [play, PASS] if len(start.hands) == 2 and turn % 2 else [play]
        if turn % len(start.hands) == 0:
            hand = without(hand, play.spent)
    return hints(PlayPosition(0, hand, start.landlord, bottom, tuple(plays)))[0]


def _plays_before(start: OpenPosition) -> list[Play]:
    """Return a made-up past in which each seat played its other cards singly, the player last."""
    gone = list(without(DECK_RANKS, "".join(start.hands)))
    Random(0).shuffle(gone)
    plays: list[Play] = []
    for seat in reversed(range(len(start.hands))):
        dealt = hand_size(is_landlord=seat == start.landlord)
        for _ in range(dealt - len(start.hands[seat])):
            plays += [PASS] * ((seat - start.landlord - len(plays)) % 3) + [PLAYS[gone.pop()]]
    return [*plays, PASS, PASS]
