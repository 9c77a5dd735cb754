"""Which idea a puzzle turns on, as its main line shows."""

from itertools import takewhile

from games.bots.endgames.solver import Solver
from games.bots.planner import bombs_in, groups
from games.engine.endgame import OpenPosition
from games.engine.plays import PASS, PLAYS, legal_plays

from .study import LIMIT, Step, Study


def can_be_answered(study: Study) -> bool:
    return any(legal_plays(hand, study.key)[1:] for hand in study.position.hands[1:])


def splits_a_group(study: Study) -> bool:
    """At some turn, the only way is to take one or two cards out of a pair or a trio."""
    return any(
        all(0 < len(play.ranks) < hand.count(play.ranks[0]) < 4 for play in choice.wins)
        for choice in study.choices
        if choice.is_trap and (hand := choice.position.hands[0])
    )


def is_sacrifice(study: Study) -> bool:
    """The key is beaten, and is led although the hand has a lower play of its kind to spare."""
    spare = [PLAYS[group] for group in groups(study.position.hands[0])]
    is_dear = any(study.key.beats(play) for play in spare if not study.key.is_bomb)
    return is_dear and len(_first_trick(study)) > 1 and not splits_a_group(study)


def keeps_the_lead(study: Study) -> bool:
    """The player wins the first trick, at no sacrifice, and so leads again."""
    is_kept = _first_trick(study)[-1].position.turn == 0
    return is_kept and not (splits_a_group(study) or is_sacrifice(study))


def times_a_bomb(study: Study) -> bool:
    """A bomb must be held back from a play that it could beat, or used early, or broken up."""
    if not (bombs := bombs_in(study.position.hands[0])):
        return False
    if study.key.is_bomb or set(study.key.ranks) & set("".join(bombs)):
        return True
    if any(choice.is_trap and choice.wins[0].is_bomb for choice in study.choices):
        return True
    is_thrown = any(step.play.is_bomb and step.position.turn == 0 for step in study.line[:-1])
    return is_thrown and any(
        choice.position.to_beat and play.is_bomb and play not in choice.wins
        for choice in study.choices
        for play in choice.instinct
    )


def feeds_the_partner(study: Study) -> bool:
    """The partner goes out, and the player could not have beaten the landlord alone."""
    hands, landlord = study.position.hands, study.position.landlord
    if study.line[-1].position.turn == 0:
        return False
    return not Solver(LIMIT).wins(OpenPosition((hands[0], hands[landlord])), 0)


def _first_trick(study: Study) -> list[Step]:
    """Without its passes."""
    answers = takewhile(lambda step: step.position.to_beat, study.line[1:])
    return [study.line[0], *(step for step in answers if step.play is not PASS)]
