"""Rule out the few blunders that no partner would forgive."""

from games.engine.cards import RANKS, Ranks
from games.engine.plays import PASS, PLAYS, Kind, Play, legal_plays
from games.engine.position import PlayPosition

from .certainty import Threats, winning_play


def sound_plays(position: PlayPosition) -> list[Play]:
    """Return the plays that the networks may choose among: those that waste no certainty."""
    if winner := winning_play(position):
        return [winner]
    plays, partner = position.legal_plays(), position.partner
    if partner is None:
        return plays
    if position.open_hand:
        stops = [play for play in plays if not lets_landlord_out(position, play)]
        # A bomb that only puts off a loss doubles it, so none is forced.
        return plays if all(play.is_bomb for play in stops) else stops
    if partner == (position.seat + 1) % 3:
        can_feed = position.to_beat is None and _is_low(position.hand[0], position.unseen)
        return plays[:1] if can_feed and position.cards_left(partner) == 1 else plays
    if position.cards_left(position.landlord) == 1:
        return _blocks(plays, position.to_beat, Threats(position).cards)
    return plays


def lets_landlord_out(position: PlayPosition, play: Play) -> bool:
    """Return whether a landlord who is next, with an open hand, could then go out in one play."""
    last_play = PLAYS.get(position.open_hand) if position.open_hand else None
    if last_play is None or (position.seat + 1) % 3 != position.landlord:
        return False
    if play is not PASS:
        return last_play in legal_plays(last_play.spent, play)
    if position.last_player == position.landlord:
        return True
    return last_play in legal_plays(last_play.spent, position.to_beat)


def _is_low(rank: str, unseen: Ranks) -> bool:
    return RANKS.index(rank) < RANKS.index(unseen[len(unseen) // 2])


def _blocks(plays: list[Play], to_beat: Play | None, last_cards: Ranks) -> list[Play]:
    """Return the plays that leave a landlord's one card the fewest ways out."""

    def ways_out(play: Play) -> int:
        standing = to_beat if play is PASS and to_beat else play
        is_single = standing.kind is Kind.SINGLE
        return is_single * sum(RANKS.index(rank) > standing.height for rank in last_cards)

    fewest = min(ways_out(play) for play in plays if not play.is_bomb)
    return [play for play in plays if ways_out(play) <= fewest]
