"""What a player would try first, who has not yet worked the position out."""

from games.bots.planner import Harm, Option, options
from games.engine.cards import RANKS
from games.engine.endgame import OpenPosition
from games.engine.plays import PASS, PLAYS, Kind, Play

FADING = 0.5  # each play in the order of instinct is this much less likely than the one before


def by_instinct(position: OpenPosition) -> list[Play]:
    """Every legal play: whole groups from the bottom up, then splits, and bombs last."""
    hand, seat, seats = position.hands[position.turn], position.turn, len(position.hands)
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
        is_partners = position.are_allies((seat - 1 - position.trick.passes) % seats, seat)
        harmless = sum(option.harm is Harm.NONE for option in ranked)
        plays.insert((hand in PLAYS) if is_partners else min(max(harmless, 1), 2), PASS)
    return [*plays, *(play for play in position.legal_plays() if play not in plays)]


def is_obvious_lead(position: OpenPosition, play: Play) -> bool:
    """It sheds a run or kickers in bulk, or it is what instinct picks."""
    longest = max(len(lead.ranks) for lead in position.legal_plays())
    return len(play.ranks) >= max(longest - 1, 3) or play is by_instinct(position)[0]


def chance_by_instinct(plays: list[Play], wins: list[Play]) -> float:
    """Of picking a winning one from plays in the order of instinct."""
    weights = {play: FADING ** min(place, 5) for place, play in enumerate(plays)}
    return sum(weights[play] for play in wins) / sum(weights.values())
