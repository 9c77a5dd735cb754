"""新手场: rules of thumb over the planner's split."""

from random import Random

from games.engine.bidding import Mode
from games.engine.cards import RANKS, Ranks, without
from games.engine.doubling import DOUBLE, NO_DOUBLE
from games.engine.plays import PASS, PLAYS, Kind, Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition

from .bot import Bot
from .certainty import Threats, winning_play
from .planner import TWO, Harm, Option, bombs_in, plays_needed, ranked_options

QUEEN = RANKS.index("Q")
_HIGH_CARDS = {"A": 1, "2": 2, "B": 3, "R": 4}
_STRENGTH_FOR_POINTS = (6, 8, 10)
_STRENGTH_TO_CALL, _STRENGTH_TO_ROB = 7, 10
_STRENGTH_TO_DOUBLE_AS_PEASANT, _STRENGTH_TO_DOUBLE_AS_LANDLORD = 11, 13
DANGER = 4  # an opponent with this few cards is about to go out


def high_card_count(hand: Ranks) -> int:
    return sum(_HIGH_CARDS.get(rank, 0) for rank in hand) + 4 * len(bombs_in(hand))


def _strength(hand: Ranks) -> int:
    return high_card_count(hand) + 7 - plays_needed(hand)


class Novice(Bot):
    def bid(self, position: BidPosition) -> int:
        auction = position.auction
        strength = _strength(position.hand)
        if auction.bids == (0, 0):
            strength += 2  # both others are weak
        if auction.mode is Mode.ROB:
            return int(strength >= (_STRENGTH_TO_ROB if any(auction.bids) else _STRENGTH_TO_CALL))
        bid = sum(strength >= needed for needed in _STRENGTH_FOR_POINTS)
        return bid if bid in auction.open_bids else 0

    def double(self, position: DoublePosition) -> int:
        is_landlord = position.seat == position.landlord
        needed = _STRENGTH_TO_DOUBLE_AS_LANDLORD if is_landlord else _STRENGTH_TO_DOUBLE_AS_PEASANT
        return DOUBLE if _strength(position.hand) >= needed else NO_DOUBLE

    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        if winner := winning_play(position):
            return winner
        options = ranked_options(position)
        if position.to_beat is None:
            return _lead(position, options)
        if position.last_player == position.partner:
            return _follow_partner(position, position.to_beat, options, Threats(position))
        return _follow_opponent(position, options)


def _lead(position: PlayPosition, options: list[Option]) -> Play:
    nearest = min(map(position.cards_left, position.opponents))
    partner = position.partner
    if partner is not None and position.cards_left(partner) == 1:
        partner_is_next = partner == (position.seat + 1) % 3
        if partner_is_next or nearest > 1:
            return PLAYS[position.hand[0]]
    harmless = [play for play, harm, _ in options if harm is Harm.NONE]
    if nearest == 2 and (others := [play for play in harmless if play.kind is not Kind.PAIR]):
        return others[0]
    if not harmless and nearest > 1:
        return next((play for play, _, _ in options if play.is_bomb), options[0].play)
    return options[0].play


def _follow_partner(
    position: PlayPosition, to_beat: Play, options: list[Option], threats: Threats
) -> Play:
    landlord_is_next = (position.seat + 1) % 3 == position.landlord
    if not landlord_is_next or not threats.can_beat(to_beat):
        return PASS
    play, harm, _ = options[0]
    if to_beat.kind is Kind.SINGLE and position.cards_left(position.landlord) == 1:
        return PASS if play.is_bomb else play
    assert position.partner is not None
    partner_is_close = position.cards_left(position.partner) <= 2
    cheap = harm is Harm.NONE and len(play.ranks) <= 2 and play.height <= QUEEN
    return play if cheap and not partner_is_close else PASS


def _follow_opponent(position: PlayPosition, options: list[Option]) -> Play:
    in_danger = min(map(position.cards_left, position.opponents)) <= DANGER
    bomb = next((play for play, _, _ in options if play.is_bomb), None)
    play, harm, extra_plays = options[0]
    if harm >= Harm.SPLITS_BOMB:
        if bomb and (in_danger or plays_needed(without(position.hand, bomb.ranks)) <= 2):
            return bomb
        return PASS
    return play if in_danger or extra_plays <= 1 or play.height >= TWO else PASS
