"""`novice` (新手场) plays by rules of thumb, over the planner's split of its hand."""

from random import Random

from games.engine.bidding import Mode
from games.engine.cards import RANKS, Ranks, without
from games.engine.doubling import DOUBLE, NO_DOUBLE
from games.engine.plays import PASS, PLAYS, Kind, Play
from games.engine.position import BidPosition, DoublePosition, PlayPosition
from games.engine.rules import Rules

from .bot import Bot
from .certainty import Threats, lets_landlord_out, winning_play
from .planner import ACE, TWO, Harm, Option, bombs_in, plays_needed, ranked_options

TEN, QUEEN = RANKS.index("T"), RANKS.index("Q")
_HIGH_CARDS = {"A": 1, "2": 2, "B": 3, "R": 4}
_WILD_CARD = 3
_STRENGTH_FOR_POINTS = (6, 8, 10)
_STRENGTH_TO_CALL, _STRENGTH_TO_ROB = 7, 10
_STRENGTH_TO_DOUBLE_AS_PEASANT, _STRENGTH_TO_DOUBLE_AS_LANDLORD = 11, 13
DANGER = 4  # an opponent with this few cards is about to go out
CLOSING_IN = 8  # and one with this few is not to be given a cheap single


def high_card_count(hand: Ranks) -> int:
    return sum(_HIGH_CARDS.get(rank, 0) for rank in hand) + 4 * len(bombs_in(hand))


def _strength(hand: Ranks, rules: Rules) -> int:
    strength = high_card_count(hand) + 7 - plays_needed(hand)
    # A bomb is ordinary in a clumped deal. This gives a hand the strength of a plain one as rare.
    return (strength - 4) * 2 // 3 if rules.clumped else strength


class Novice(Bot):
    def bid(self, position: BidPosition) -> int:
        auction = position.auction
        strength = _strength(position.hand, position.rules)
        if auction.bids == (0, 0):
            strength += 2  # both others are weak
        if auction.mode is Mode.ROB:
            return int(strength >= (_STRENGTH_TO_ROB if any(auction.bids) else _STRENGTH_TO_CALL))
        bid = sum(strength >= needed for needed in _STRENGTH_FOR_POINTS)
        return bid if bid in auction.open_bids else 0

    def double(self, position: DoublePosition) -> int:
        is_landlord = position.seat == position.landlord
        needed = _STRENGTH_TO_DOUBLE_AS_LANDLORD if is_landlord else _STRENGTH_TO_DOUBLE_AS_PEASANT
        if position.wild:  # one wild is about a hand's share
            needed -= _WILD_CARD * (position.hand.count(position.wild) - 1)
        return DOUBLE if _strength(position.hand, position.rules) >= needed else NO_DOUBLE

    def play(self, position: PlayPosition, rng: Random, effort: int) -> Play:
        if winner := winning_play(position):
            return winner
        options = ranked_options(position)
        if position.to_beat is None:
            play = _lead(position, options)
        elif position.last_player == position.partner:
            play = _follow_partner(position, position.to_beat, options, Threats(position))
        else:
            play = _follow_opponent(position, options)
        if lets_landlord_out(position, play):
            stops = (other for other, _, _ in options if not lets_landlord_out(position, other))
            return next(stops, play)
        return play


def _lead(position: PlayPosition, options: list[Option]) -> Play:
    nearest = min(map(position.cards_left, position.opponents))
    partner = position.partner
    if partner is not None and position.cards_left(partner) == 1:
        partner_is_next = partner == (position.seat + 1) % 3
        if partner_is_next or nearest > 1:
            return PLAYS[position.hand[0]]
    harmless = [play for play, harm, _ in options if harm is Harm.NONE]
    if position.open_hand and partner is not None:
        threats = Threats(position)
        if free := [play for play in harmless if play.height < TWO and not threats.can_beat(play)]:
            return free[0]
    if nearest == 2 and (others := [play for play in harmless if play.kind is not Kind.PAIR]):
        return others[0]
    if 2 < nearest <= CLOSING_IN and harmless and harmless[0].kind is Kind.SINGLE:
        longer = (play for play in harmless if play.kind is not Kind.SINGLE and play.height < ACE)
        return next(longer, harmless[0])
    if not harmless and nearest > 1:
        return next((play for play, _, _ in options if play.is_bomb), options[0].play)
    return options[0].play


def _follow_partner(
    position: PlayPosition, to_beat: Play, options: list[Option], threats: Threats
) -> Play:
    landlord_is_next = (position.seat + 1) % 3 == position.landlord
    if not landlord_is_next or not threats.can_beat(to_beat):
        return PASS
    play, harm, extra_plays = options[0]
    if to_beat.kind is Kind.SINGLE and position.cards_left(position.landlord) == 1:
        return PASS if play.is_bomb else play
    assert position.partner is not None
    if position.cards_left(position.partner) <= 2:
        return PASS
    if harm is Harm.NONE and len(play.ranks) <= 2 and play.height <= QUEEN:
        return play
    # The seat before the landlord keeps the door: a middling single must not get through.
    is_middling = to_beat.kind is Kind.SINGLE and to_beat.height <= TEN
    can_afford = harm < Harm.SPLITS_BOMB and extra_plays <= 1 and play.height <= ACE
    return play if is_middling and can_afford else PASS


def _follow_opponent(position: PlayPosition, options: list[Option]) -> Play:
    in_danger = min(map(position.cards_left, position.opponents)) <= DANGER
    bomb = next((play for play, _, _ in options if play.is_bomb), None)
    play, harm, extra_plays = options[0]
    if harm >= Harm.SPLITS_BOMB:
        if bomb and (in_danger or plays_needed(without(position.hand, bomb.spent)) <= 2):
            return bomb
        return PASS
    return play if in_danger or extra_plays <= 1 or play.height >= TWO else PASS
