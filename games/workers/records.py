"""Writes game records in a worker, as replaying thousands of games would slow every table."""

import asyncio
import json
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from games.engine.dealing import Deal, Shuffle
from games.engine.endgame import Endgame
from games.engine.moves import Move
from games.engine.records import write_record
from games.engine.rules import Rules
from games.engine.state import State

from .pool import WorkerError
from .questions import coach, run

Record = dict[str, Any]


class Transcript(NamedTuple):
    """A transcript is a finished game's last deal and its moves, as plain values."""

    rules: Rules
    deal: Deal | Endgame
    moves: list[tuple[int, Move]]  # each with its seat
    shuffle: Shuffle | None
    details: Record  # what its record says besides the cards


async def write_records(games: dict[str, Transcript]) -> dict[str, str]:
    """Return each game's record as JSON, unless its moves break the rules or don't end it."""
    write = partial(_write_records, games)
    try:
        return await run(write, coach)
    except WorkerError:  # a download that has begun must not break off
        return await asyncio.to_thread(write)


def _write_records(games: dict[str, Transcript]) -> dict[str, str]:
    records = {}
    for name, (rules, deal, moves, shuffle, details) in games.items():
        with suppress(ValueError, LookupError):  # an illegal move, or a seat that doesn't exist
            state = State.start(deal, rules)
            for seat, move in moves:
                state = state.apply(seat, move)
            if state.turn is None:
                records[name] = json.dumps(
                    write_record(state, shuffle) | details, ensure_ascii=False
                )
    return records
