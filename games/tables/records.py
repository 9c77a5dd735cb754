"""Writes finished games as the records that players download."""

import json
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from functools import lru_cache

from asgiref.sync import sync_to_async
from django.db.models import QuerySet
from django.utils import translation

from games.engine.dealing import Shuffle
from games.engine.records import write_record
from games.models import DEALING_VERBS, Action, Game, Seat
from games.workers.records import Record, Transcript, write_records
from games.workers.waiting import return_connection

from .log import deal_of, decode
from .occupants import occupants_of
from .table import Table

logger = logging.getLogger(__name__)
GAMES_A_CHUNK = 100
Row = tuple[int, str, str]  # an action's seat, verb and value. Models would cost ten times as much.

_decode = lru_cache(maxsize=2000)(decode)


def record_of(table: Table) -> Record:
    assert table.game.is_over
    return write_record(table.state, table.shuffle) | _details(table.game, table.seats)


async def record_lines(games: QuerySet[Game], language: str | None) -> AsyncIterator[str]:
    """Yield the games' records as JSON Lines. A damaged game gets an error's line."""
    read, last = sync_to_async(translation.override(language)(_read_chunk)), 0
    while chunk := await read(games.filter(pk__gt=last)):
        last, names, transcripts = chunk
        records = await write_records(transcripts)
        yield "".join(f"{records.get(name) or _error_line(name)}\n" for name in names)


def _read_chunk(games: QuerySet[Game]) -> tuple[int, list[str], dict[str, Transcript]] | None:
    """Return the first games' last key, their names, and the transcripts that can be read."""
    if not (chunk := list(games.order_by("pk")[:GAMES_A_CHUNK])):
        return None
    seats, logs = defaultdict[int, list[Seat]](list), defaultdict[int, list[Row]](list)
    for one in Seat.objects.filter(game__in=chunk).prefetch_related("user__player"):
        seats[one.game_id].append(one)
    actions = Action.objects.filter(game__in=chunk).order_by("game", "ply")
    for game_id, seat, verb, value in actions.values_list("game", "seat", "verb", "value"):
        logs[game_id].append((seat, verb, value))
    transcripts = {}
    for game in chunk:
        with suppress(ValueError):
            transcripts[game.slug] = _transcript(game, seats[game.pk], logs[game.pk])
    return_connection()
    return chunk[-1].pk, [game.slug for game in chunk], transcripts


def _transcript(game: Game, seats: Sequence[Seat], log: list[Row]) -> Transcript:
    """Return a log's last deal and its moves, or raise ValueError if they can't be read."""
    *redeals, last = [ply for ply, (_, verb, _) in enumerate(log) if verb in DEALING_VERBS]
    seat, verb, value = log[last]
    deal = deal_of(Action(seat=seat, verb=verb, value=value))
    moves = [(seat, _decode(verb, value)) for seat, verb, value in log[last + 1 :]]
    seed = game.server_seed
    shuffle = Shuffle(seed, tuple(game.client_seeds), len(redeals)) if seed else None
    return Transcript(game.rules, deal, moves, shuffle, _details(game, seats))


def _details(game: Game, seats: Sequence[Seat]) -> Record:
    return {
        "game": game.slug,
        "kind": game.kind,
        "tier": game.tier,
        "time": game.started_at.isoformat(timespec="seconds"),
        "names": [one.name for one in occupants_of(seats, game.tier)],
    }


def _error_line(name: str) -> str:
    logger.error("game %s: its log is damaged; run `ddz audit`", name)
    return json.dumps({"game": name, "error": "its stored log is damaged"})
