"""What a seat can know for certain, and the few things that no partner would forgive."""

from functools import cache

from games.engine.cards import GUARD, RANKS, Ranks, pack, without
from games.engine.plays import PASS, Kind, Play, can_answer, legal_plays
from games.engine.position import PlayPosition


class Threats:
    """The plays that an opponent could hold, however the unseen cards lie."""

    def __init__(self, position: PlayPosition) -> None:
        self.cards, self.longest = (
            position.unseen,
            max(map(position.cards_left, position.opponents)),
        )
        if position.partner is not None and len(position.known_bottom) == self.longest:
            self.cards = position.known_bottom
        self._verdicts: dict[tuple[Kind, Ranks], bool] = {}

    def can_beat(self, play: Play) -> bool:
        key = play.kind, play.body
        if key not in self._verdicts:
            self._verdicts[key] = can_answer(self.cards, play, self.longest)
        return self._verdicts[key]


def sound_plays(position: PlayPosition) -> list[Play]:
    """The legal plays, less those that throw away a certainty. The networks choose among these."""
    plays, threats = position.legal_plays(), Threats(position)
    sure = _sure_starts(position.hand, plays, threats)
    if sure and not any(play.is_bomb for play in sure):  # a slower way may score double
        sure += _sure_by_bombing_back(position, plays, threats)
    if (partner := position.partner) is None:
        return sure or plays
    to_beat, partner_is_next = position.to_beat, partner == (position.seat + 1) % 3
    if position.cards_left(partner) == 1:
        if to_beat is None and partner_is_next and _is_low(position.hand[0], position.unseen):
            return sure or plays[:1]
        is_partners = position.last_player == partner
        if to_beat and is_partners and (partner_is_next or not threats.can_beat(to_beat)):
            return [play for play in sure if play.is_bomb] or [PASS]
    if sure:
        return sure
    if position.cards_left(position.landlord) == 1 and not partner_is_next:
        return _blocks(plays, to_beat, threats.cards)
    return plays


def wins_for_certain(position: PlayPosition, play: Play) -> bool:
    threats = Threats(position)
    return bool(
        _sure_starts(position.hand, [play], threats)
        or _sure_by_bombing_back(position, [play], threats)
    )


def _sure_by_bombing_back(
    position: PlayPosition, plays: list[Play], threats: Threats
) -> list[Play]:
    """Plays that can be beaten, but leave a bomb that takes back the lead for a certain run-out."""
    bombs = [p for p in legal_plays(position.hand) if p.is_bomb and not threats.can_beat(p)]
    left = set(map(position.cards_left, position.opponents))
    if not bombs or (4 in left and any(threats.cards.count(rank) == 4 for rank in RANKS)):
        return []
    return [
        play
        for play in plays
        if play is not PASS and len(play.ranks) not in left and threats.can_beat(play)
        if (kept := [bomb for bomb in bombs if not set(bomb.ranks) & set(play.ranks)])
        if _sure_starts(without(position.hand, play.ranks), kept, threats)
    ]


def _sure_starts(hand: Ranks, plays: list[Play], threats: Threats) -> list[Play]:
    """The plays that begin a certain run-out: all unbeatable, but for the very last."""
    whole = pack(hand)
    starts = [p for p in plays if p is not PASS and (p.packed == whole or not threats.can_beat(p))]
    if not starts:
        return []
    by_lowest: dict[int, list[Play]] = {}
    for play in legal_plays(hand):
        by_lowest.setdefault(RANKS.index(play.ranks[0]), []).append(play)

    @cache
    def runs_out(rest: int, beatable_allowed: int) -> bool:
        # The order of the plays doesn't matter, so it is enough to place the lowest card.
        return not rest or any(
            ((rest | GUARD) - play.packed) & GUARD == GUARD
            and (left := beatable_allowed - threats.can_beat(play)) >= 0
            and runs_out(rest - play.packed, left)
            for play in by_lowest[((rest & -rest).bit_length() - 1) // 4]
        )

    return [play for play in starts if runs_out(whole - play.packed, 1)]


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
