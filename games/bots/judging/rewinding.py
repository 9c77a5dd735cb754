"""Step through the card play of a finished game, turn by turn."""

from collections.abc import Iterator
from dataclasses import replace

from games.engine.cardplay import CardPlay
from games.engine.cards import arranged
from games.engine.moves import Lay
from games.engine.plays import PASS, Play
from games.engine.position import PlayPosition
from games.engine.state import State
from games.engine.view import View


def each_turn(end: State) -> Iterator[tuple[State, Play]]:
    """Yield the state before each turn, and the play that was made in it."""
    if end.landlord is None:
        return
    hands = list(end.hands)
    for turn in end.turns:
        hands[turn.seat] = arranged(hands[turn.seat] + turn.cards)
    state = replace(
        end, card_play=CardPlay(tuple(hands), end.landlord, wild=end.wild), forfeit=None
    )
    for turn in end.turns:
        yield state, turn.play
        state = state.apply(turn.seat, Lay.of(turn.cards, turn.play))


def only_passed(end: State, seat: int) -> bool:
    """Return whether the seat could have beaten some play, and never beat any."""
    answers = [
        made
        for state, made in each_turn(end)
        if state.turn == seat and state.to_beat and not state.must_pass
    ]
    return set(answers) == {PASS}


def position_of(state: State) -> PlayPosition:
    """Return what the seat to play knows."""
    position = View.of(state, state.turn).position
    assert isinstance(position, PlayPosition)
    return position
