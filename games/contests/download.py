"""Writes a contest as the JSON that people download (docs/contests.md)."""

import json
from collections import defaultdict
from typing import Any

from asgiref.sync import async_to_sync
from django.utils.translation import get_language

from games.engine.cards import SEATS
from games.engine.records import write_shuffle
from games.models import Game, Outcome
from games.tables.records import record_lines

from .models import ContestDeal, Entrant
from .results import Results

Json = dict[str, Any]
FORMAT = 1


def write_contest(results: Results, viewer: Entrant | None) -> Json:
    """Return the contest as a viewer may see it: a deal that is closed to them has no tables."""
    contest, opened = results.contest, results.open_to(viewer)
    deals = [
        {"number": deal.number, "commitment": deal.commitment}
        | ({"tables": async_to_sync(_tables)(results, deal)} if deal.number in opened else {})
        for deal in contest.deals.all()
    ]
    return {
        "format": FORMAT,
        "name": contest.name,
        "form": contest.form,
        "mode": contest.mode,
        "rules": contest.rules.house_rules,
        "finished": contest.is_over,
        "entrants": [
            {
                "id": row.entrant.pk,
                "name": str(row.entrant),
                "place": row.rank,
                "percent": round(float(100 * row.points), 2),
            }
            for row in results.standings(opened)
        ],
        "deals": deals,
    }


async def _tables(results: Results, deal: ContestDeal) -> list[Json]:
    """Return each game that counts in a deal: its entrants by seat, and its record."""
    seated = defaultdict[str, list[int | None]](lambda: [None] * len(SEATS))
    for hand in [*results.hands, *results.points(deal.number)]:
        if hand.number == deal.number and hand.score is not None:
            seated[hand.game][hand.seat] = hand.entrant_id
    tables = {slug: {"entrants": entrants, "passed": True} for slug, entrants in seated.items()}
    played = Game.objects.filter(slug__in=list(seated)).exclude(outcome=Outcome.PASSED_OUT)
    async for lines in record_lines(played, get_language()):
        for record in map(json.loads, lines.rstrip("\n").split("\n")):
            record["shuffle"] = write_shuffle(deal.shuffle)
            tables[record["game"]] = {"entrants": seated[record["game"]], "record": record}
    return list(tables.values())
