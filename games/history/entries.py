"""Arranges a page of a player's games, with a match's deals together and resets in their place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import prefetch_related_objects

from accounts.models import User
from games.friends.models import Match
from games.models import Seat
from games.tables.kinds import KINDS


@dataclass
class Entry:
    """Holds one item of the history: a game, the deals of one match, or a reset of the score."""

    at: datetime
    seats: list[Seat] = field(default_factory=list)
    match: Match | None = None
    friends: list[str] = field(default_factory=list)


def entries(user: User, seats: Sequence[Seat], until: datetime | None) -> list[Entry]:
    """Return a page's entries. `seats` come newest first, and the page before ended at `until`."""
    for name, kind in KINDS.items():
        games = [seat.game for seat in seats if seat.game.kind == name]
        prefetch_related_objects(games, *kind.related)
    found: list[Entry] = []
    by_match: dict[int, Entry] = {}
    for seat in seats:
        game = seat.game
        entry = Entry(game.started_at, match=game.match)
        if game.match_id:
            entry = by_match.setdefault(game.match_id, entry)
            names = [other.nickname for other in game.seats.all() if other != seat]
            entry.friends = list(dict.fromkeys([*entry.friends, *filter(None, names)]))
        if not entry.seats:
            found.append(entry)
        entry.seats.append(seat)
    resets = user.ledger.filter(game=None, at__gt=seats[-1].game.started_at)
    if until:
        resets = resets.filter(at__lte=until)
    found += [Entry(at) for at in resets.values_list("at", flat=True)]
    return sorted(found, key=lambda entry: entry.at, reverse=True)
