"""Finds the idea by which an endgame was won. Each fact in it is the solver's or the line's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum, auto
from itertools import takewhile
from typing import NamedTuple

from games.bots.planner import bombs_in, groups
from games.engine.endgame import OpenPosition
from games.engine.plays import PASS, PLAYS, Play, legal_plays

from .instinct import by_instinct

WinningPlays = Callable[[OpenPosition], list[Play]]  # the solver


class Theme(StrEnum):
    """A theme says what an idea's `other` play is. The most striking come first."""

    FEEDS_PARTNER = auto()  # the partner's last play
    BREAKS_BOMB = auto()  # the bomb
    HOLDS_BOMB = auto()  # the bomb
    BOMBS_AT_ONCE = auto()
    SPLITS = auto()  # the pair or trio
    SACRIFICES = auto()  # what it drew out
    LETS_IT_GO = auto()  # the opponent's play
    WINS_LEAD_BACK = auto()  # the player's play that takes the trick
    FORCES_A_SPLIT = auto()
    LEAVES_ONE_ANSWER = auto()  # that answer
    UNANSWERED = auto()
    RESISTS_INSTINCT = auto()


class Idea(NamedTuple):
    theme: Theme
    turn: int  # among the player's own, from 1
    play: Play  # that they made then
    trap: Play  # a play that would have lost there
    other: Play = PASS


class Step(NamedTuple):
    """Holds one turn of a line."""

    position: OpenPosition
    play: Play


def steps_from(position: OpenPosition, plays: Iterable[Play]) -> list[Step]:
    line = []
    for play in plays:
        line.append(Step(position, play))
        position = position.after(play)
    return line


def find_idea(
    line: Sequence[Step], winning_plays: WinningPlays, preferred: Sequence[Theme] = ()
) -> Idea | None:
    """Return the idea of a line that the player won, or None if no play of theirs could lose."""
    found: list[Idea] = []
    for index, (position, _play) in enumerate(line):
        if position.turn == 0 and len(position.legal_plays()) > 1:
            turn = index // len(position.hands) + 1
            found += _ideas_at(turn, line[index:], winning_plays)

    def order(idea: Idea) -> tuple[int, ...]:
        is_vague = idea.theme is Theme.RESISTS_INSTINCT
        return idea.theme not in preferred, is_vague, idea.turn, list(Theme).index(idea.theme)

    return min(found, key=order, default=None)


def _ideas_at(turn: int, line: Sequence[Step], winning_plays: WinningPlays) -> Iterator[Idea]:
    """Yield the ideas in the first play of this line."""
    position, play = line[0]
    hand, wins = position.hands[0], winning_plays(position)
    if not (losses := [one for one in by_instinct(position) if one not in wins]) or not wins:
        return
    idea = Idea(Theme.RESISTS_INSTINCT, turn, play, trap=losses[0])
    yield idea
    if turn == 1 and needs_the_partner(line, winning_plays):
        yield idea._replace(theme=Theme.FEEDS_PARTNER, other=line[-1].play)
    yield from _bomb_ideas(idea, line, wins, losses)
    if all(splits_a_group(hand, one) for one in wins):
        group = PLAYS[play.ranks[0] * hand.count(play.ranks[0])]
        yield idea._replace(theme=Theme.SPLITS, other=group)
    if wins == [PASS] and position.to_beat and not position.is_following_an_ally:
        yield idea._replace(theme=Theme.LETS_IT_GO, other=position.to_beat)
    if position.to_beat is None:
        yield from _lead_ideas(idea, line, losses)


def _bomb_ideas(
    idea: Idea, line: Sequence[Step], wins: list[Play], losses: list[Play]
) -> Iterator[Idea]:
    if all(one.is_bomb for one in wins) and len(line) > 1:
        yield idea._replace(theme=Theme.BOMBS_AT_ONCE)
    later = [step.play for step in line[1:] if step.position.turn == 0]
    for bomb in (PLAYS[ranks] for ranks in bombs_in(line[0].position.hands[0])):
        if all(bomb.ranks not in one.ranks and set(one.ranks) & set(bomb.ranks) for one in wins):
            yield idea._replace(theme=Theme.BREAKS_BOMB, other=bomb)
        elif (
            bomb in losses and bomb in later and line[0].position.to_beat and not idea.play.is_bomb
        ):
            yield idea._replace(theme=Theme.HOLDS_BOMB, trap=bomb, other=bomb)


def _lead_ideas(idea: Idea, line: Sequence[Step], losses: list[Play]) -> Iterator[Idea]:
    position, lead = line[0]
    rivals = [hand for seat, hand in enumerate(position.hands) if not position.are_allies(seat, 0)]
    answers = [(hand, one) for hand in rivals for one in legal_plays(hand, lead)[1:]]
    if not answers and len(line) > 1:
        yield idea._replace(theme=Theme.UNANSWERED)
    elif answers and all(splits_a_group(hand, one) for hand, one in answers):
        yield idea._replace(theme=Theme.FORCES_A_SPLIT)
    elif len(answers) == 1:
        yield idea._replace(theme=Theme.LEAVES_ONE_ANSWER, other=answers[0][1])
    trick = first_trick(line)
    if len(trick) > 1 and not position.are_allies(trick[1].position.turn, 0):
        if trick[-1].position.turn == 0:
            yield idea._replace(theme=Theme.WINS_LEAD_BACK, other=trick[-1].play)
        if cheaper := [one for one in cheaper_leads(position.hands[0], lead) if one in losses]:
            yield idea._replace(theme=Theme.SACRIFICES, trap=cheaper[0], other=trick[1].play)


def needs_the_partner(line: Sequence[Step], winning_plays: WinningPlays) -> bool:
    """Return whether the partner went out, and the player alone would lose to the landlord."""
    hands, landlord = line[0].position.hands, line[0].position.landlord
    return line[-1].position.turn != 0 and not winning_plays(
        OpenPosition((hands[0], hands[landlord]))
    )


def splits_a_group(hand: str, play: Play) -> bool:
    """Return whether a play is only a part of one of the hand's pairs or trios."""
    return 0 < len(play.ranks) < hand.count(play.ranks[:1]) < 4


def cheaper_leads(hand: str, lead: Play) -> list[Play]:
    """Return the hand's whole groups that are lower plays of the lead's kind."""
    spare = (PLAYS[group] for group in groups(hand))
    return [play for play in spare if lead.beats(play) and not lead.is_bomb]


def first_trick(line: Sequence[Step]) -> list[Step]:
    """Return the turns of a line's first trick, without its passes."""
    answers = takewhile(lambda step: step.position.to_beat, line[1:])
    return [line[0], *(step for step in answers if step.play is not PASS)]
