"""Tells whether a candidate's main line suits a chapter. Its key is its one winning lead."""

from games.bots.endgames.solver import Solver
from games.bots.planner import bombs_in
from games.engine.plays import legal_plays

from .. import ideas
from .study import LIMIT, Study


def can_be_answered(study: Study) -> bool:
    return any(legal_plays(hand, study.key)[1:] for hand in study.position.hands[1:])


def splits_a_group(study: Study) -> bool:
    """Return whether, at some turn, the only way to win is to break up a pair or a trio."""
    return any(
        all(ideas.splits_a_group(hand, play) for play in choice.wins)
        for choice in study.choices
        if choice.is_trap and (hand := choice.position.hands[0])
    )


def is_sacrifice(study: Study) -> bool:
    """Return whether the winning lead gets beaten, though a lower play of its kind was to spare."""
    is_dear = bool(ideas.cheaper_leads(study.position.hands[0], study.key))
    return is_dear and len(ideas.first_trick(study.line)) > 1 and not splits_a_group(study)


def keeps_the_lead(study: Study) -> bool:
    """Return whether the player wins the first trick, with no split or sacrifice."""
    is_kept = ideas.first_trick(study.line)[-1].position.turn == 0
    return is_kept and not (splits_a_group(study) or is_sacrifice(study))


def times_a_bomb(study: Study) -> bool:
    """Return whether the win needs a bomb to be held back, used early or broken up."""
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
    return ideas.needs_the_partner(study.line, Solver(LIMIT).winning_plays)
