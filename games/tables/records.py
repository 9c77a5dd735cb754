"""A finished game as the record that players download."""

from typing import Any

from games.engine.records import write_record

from .display.people import profiles
from .table import Table


def record_of(table: Table) -> dict[str, Any]:
    game = table.game
    assert game.is_over
    return write_record(table.state, table.shuffle) | {
        "game": game.slug,
        "kind": game.kind,
        "tier": game.tier,
        "time": game.started_at.isoformat(timespec="seconds"),
        "names": [profile.name for profile in profiles(table.seats, game.tier)],
    }
