"""A plain minimax, which shares nothing with the solver but the list of legal plays."""

from functools import cache

from games.engine.cards import without
from games.engine.plays import PLAYS, legal_plays


def _after(hands, turn, top, top_by, ranks):
    hands = tuple(without(hand, ranks) if seat == turn else hand for seat, hand in enumerate(hands))
    top, top_by = (ranks, turn) if ranks else (top, top_by)
    turn = (turn + 1) % len(hands)
    return (hands, turn, "", None) if turn == top_by else (hands, turn, top, top_by)


@cache
def _landlord_wins(landlord, hands, turn, top, top_by):
    if "" in hands:
        return not hands[landlord]
    outcomes = (
        _landlord_wins(landlord, *_after(hands, turn, top, top_by, play.ranks))
        for play in legal_plays(hands[turn], PLAYS.get(top))
    )
    return any(outcomes) if turn == landlord else all(outcomes)


def winning_leads(hands, landlord):
    leads = [play.ranks for play in legal_plays(hands[0])]
    wins = {
        lead
        for lead in leads
        if _landlord_wins(landlord, *_after(hands, 0, "", None, lead)) == (landlord == 0)
    }
    _landlord_wins.cache_clear()
    return wins


def wins(position, ranks):
    """Whether a play wins for the seat to move, at any turn."""
    hands, landlord, turn, (top, passes) = position
    top_by = (turn - 1 - passes) % len(hands) if top else None
    after = _after(hands, turn, top.ranks if top else "", top_by, ranks)
    return _landlord_wins(landlord, *after) == (turn == landlord)


def length(hands, landlord):
    """The turns that a game lasts when the winners hurry and the losers hold out."""

    @cache
    def worth(hands, turn, top, top_by):  # to the landlord
        if "" in hands:
            return -1000 if hands[landlord] else 1000
        best = (max if turn == landlord else min)(
            worth(*_after(hands, turn, top, top_by, play.ranks))
            for play in legal_plays(hands[turn], PLAYS.get(top))
        )
        return best - 1 if best > 0 else best + 1

    return 1000 - abs(worth(hands, 0, "", None))
