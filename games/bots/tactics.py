"""The few things that no partner would forgive."""

from games.engine.cards import RANKS, Ranks
from games.engine.plays import PASS, Kind, Play
from games.engine.position import PlayPosition

from .certainty import Threats, winning_play


def sound_plays(position: PlayPosition) -> list[Play]:
    """The legal plays, less those that throw away a certainty. The networks choose among these."""
    if winner := winning_play(position):
        return [winner]
    plays, partner = position.legal_plays(), position.partner
    if partner is None:
        return plays
    if partner == (position.seat + 1) % 3:
        can_feed = position.to_beat is None and _is_low(position.hand[0], position.unseen)
        return plays[:1] if can_feed and position.cards_left(partner) == 1 else plays
    if position.cards_left(position.landlord) == 1:
        return _blocks(plays, position.to_beat, Threats(position).cards)
    return plays


def _is_low(rank: str, unseen: Ranks) -> bool:
    return RANKS.index(rank) < RANKS.index(unseen[len(unseen) // 2])


def _blocks(plays: list[Play], to_beat: Play | None, last_cards: Ranks) -> list[Play]:
    """The plays that leave a landlord's one card the fewest ways out."""

    def ways_out(play: Play) -> int:
        standing = to_beat if play is PASS and to_beat else play
        is_single = standing.kind is Kind.SINGLE
        return is_single * sum(RANKS.index(rank) > standing.height for rank in last_cards)

    fewest = min(ways_out(play) for play in plays if not play.is_bomb)
    return [play for play in plays if ways_out(play) <= fewest]
