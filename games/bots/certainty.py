"""Find the wins and the blunders that a seat can be sure of, however the unseen cards lie."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from games.engine.cards import RANKS, Ranks, pack, without
from games.engine.judging import readings
from games.engine.plays import PASS, Grade, Kind, Play, answers
from games.engine.position import PlayPosition

from .planner import bomb_plays, lowest_card_plays, plays_needed


class Threats:
    """The threats are all the plays that an opponent could hold, however the unseen cards lie."""

    def __init__(self, position: PlayPosition) -> None:
        self.longest = max(map(position.cards_left, position.opponents))
        self._known = "" if position.partner is None else position.known_landlord_cards
        self.cards = self._known if len(self._known) == self.longest else position.unseen
        self.wild = position.wild
        self.has_wilds = bool(self.wild) and self.wild in self.cards
        self._beatable: dict[tuple[Kind, Ranks, Grade], bool] = {}

    def can_beat(self, play: Play) -> bool:
        key = play.kind, play.body, play.grade
        if key not in self._beatable:
            self._beatable[key] = any(map(self._fits, self.answers(play)))
        return self._beatable[key]

    def answers(self, play: Play) -> Iterator[Play]:
        return answers(self.cards, play, self.longest, self.wild)

    def _fits(self, play: Play) -> bool:
        """Return whether the opponent has room for the play beside the cards known to be theirs."""
        if self.has_wilds:
            return True  # the same play might be made of other cards, which do fit
        return len(play.spent + without(self._known, play.spent)) <= self.longest


class Way(IntEnum):
    """A certain win comes about in one of these ways, of which the last is the quickest."""

    BOMBING_BACK = 0  # the play can be beaten, but a bomb then takes back the lead
    KEEPING_THE_LEAD = 1
    THROUGH_PARTNER = 2
    GOING_OUT = 3


class Win(NamedTuple):
    bombs: int  # how many this seat gets to play on the way
    way: Way


def winning_play(position: PlayPosition) -> Play | None:
    """Return the first play of the certain win that scores most, and then is quickest, or None."""
    finder = _WinFinder(position)
    wins = {play: win for play in position.legal_plays() if (win := finder.win_after(play))}
    if not wins:
        return None
    best = max(wins.values())

    def order(play: Play) -> tuple[int, ...]:
        if best.way is Way.THROUGH_PARTNER:
            return (play.height,)
        rest = without(position.hand, play.spent)
        return not play.is_bomb, plays_needed(rest), len(play.ranks), play.height

    return min((play for play, win in wins.items() if win == best), key=order)


def wins_for_certain(position: PlayPosition, play: Play) -> bool:
    return _WinFinder(position).win_after(play) is not None


def certain_bombs(position: PlayPosition, play: Play) -> int | None:
    """Return how many bombs a certain win that begins so can play, or None if there is no win."""
    win = _WinFinder(position).win_after(play)
    return None if win is None else win.bombs


class _WinFinder:
    def __init__(self, position: PlayPosition) -> None:
        self.position, self.threats = position, Threats(position)
        self.rivals_left = set(map(position.cards_left, position.opponents))
        partner = position.partner
        self.partner_is_next = partner == (position.seat + 1) % 3
        self.partner_has_one = partner is not None and position.cards_left(partner) == 1
        # A single below this height is one on which the partner surely goes out.
        self.feed_below = 0
        if self.partner_has_one and self.partner_is_next:
            lowest = without(position.unseen, position.known_landlord_cards)[0]
            self.feed_below = RANKS.index(lowest)
        self._run_outs: dict[tuple[int, int], bool] = {}

    def win_after(self, play: Play) -> Win | None:
        if play is PASS:
            return Win(0, Way.THROUGH_PARTNER) if self._partners_play_wins() else None
        rest = without(self.position.hand, play.spent)
        if not rest:
            return Win(play.is_bomb, Way.GOING_OUT)
        if play.kind is Kind.SINGLE and play.height < self.feed_below:
            return Win(0, Way.THROUGH_PARTNER)
        if not self.threats.can_beat(play):
            bombs = self._bombs_from_the_lead(rest)
            return None if bombs is None else Win(bombs + play.is_bomb, Way.KEEPING_THE_LEAD)
        if self._can_bomb_back(play, rest):
            bombs = self._bombs_from_the_lead(rest, must_bomb=True)
            return None if bombs is None else Win(bombs + play.is_bomb, Way.BOMBING_BACK)
        return None

    def _partners_play_wins(self) -> bool:
        """Return whether a pass leaves the partner to lead a last card."""
        position, to_beat = self.position, self.position.to_beat
        if not (to_beat and self.partner_has_one and position.last_player == position.partner):
            return False
        return self.partner_is_next or not self.threats.can_beat(to_beat)

    def _can_bomb_back(self, play: Play, rest: Ranks) -> bool:
        """Return whether a bomb is left, and no opponent can go out in answer to the play."""
        if not bomb_plays(rest, self.position.wild):
            return False
        theirs = bomb_plays(self.threats.cards, self.position.wild)
        last_plays = {len(each.ranks) for each in (play, *theirs)}
        return last_plays.isdisjoint(self.rivals_left)

    def _bombs_from_the_lead(self, hand: Ranks, *, must_bomb: bool = False) -> int | None:
        """Return the most bombs in any certain win from the lead, or None if there is no win."""
        bombs = bomb_plays(hand, self.position.wild)
        if must_bomb and self.threats.has_wilds:  # an equal soft bomb, played first, would stand
            bombs = [bomb for bomb in bombs if bomb.grade is not Grade.SOFT_BOMB]
        for count in reversed(range(len(bombs) + 1)):
            for kept in combinations(bombs, count):
                beatable = sum(map(self.threats.can_beat, kept))
                if beatable > 1 or (must_bomb and beatable == count):
                    continue
                rest = without(hand, "".join(bomb.spent for bomb in kept))
                feeds = not beatable and rest and RANKS.index(rest[0]) < self.feed_below
                if feeds or self._runs_out(pack(rest), 1 - beatable):
                    return count
        return None

    def _runs_out(self, rest: int, may_be_beaten: int) -> bool:
        """Return whether packed cards split into plays of which only so many can be beaten."""
        if not rest or may_be_beaten < 0:
            return may_be_beaten >= 0
        key = rest, may_be_beaten
        if key not in self._run_outs:
            self._run_outs[key] = any(
                self._runs_out(rest - play.packed, may_be_beaten - self.threats.can_beat(play))
                for play in self._plays_of_lowest(rest)
            )
        return self._run_outs[key]

    @cached_property
    def _plays_of_lowest(self) -> Callable[[int], Iterator[Play]]:
        return lowest_card_plays(self.position.hand, self.position.wild)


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
    if not position.open_hand or (position.seat + 1) % 3 != position.landlord:
        return False
    last_plays = readings(position.open_hand, position.wild)
    standing = position.to_beat if play is PASS else play
    if standing is None or (play is PASS and position.last_player == position.landlord):
        return bool(last_plays)
    return any(last.beats(standing) for last in last_plays)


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
