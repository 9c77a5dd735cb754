"""Fills a database quickly, with copies of a few real games."""

from collections import Counter

from django.db import connection, transaction

from games.coach.models import BookEntry, RatedGame, Review
from games.models import STARTING_SCORE, Action, Game, Player, Seat
from games.scores.ledger import WIN_LOSS_FIELDS
from games.scores.models import LedgerEntry

from .coach import rate_all
from .games import play_out, shuffled

ORIGINALS = 20
STRIDE = 1_000_000  # a copy's key is its original's plus this many for each copy before it


@transaction.atomic
def store_games(user, count, seed=0):
    for number in range(ORIGINALS):
        play_out(shuffled(user, ("novice", "regular", "master")[number % 3]), seed + number)
    rate_all()
    numbers = (
        "WITH RECURSIVE copy(n) AS "
        f"(SELECT 1 UNION ALL SELECT n + 1 FROM copy LIMIT {count // ORIGINALS - 1})"
    )
    renamed = {key: f"{key} + n * {STRIDE}" for key in ("id", "game_id", "seat_id")}
    renamed |= {"slug": "id || '-' || n", "server_seed": "NULL"}
    with connection.cursor() as cursor:
        for model in (Game, Seat, Action, LedgerEntry, RatedGame, Review, BookEntry):
            table, columns = model._meta.db_table, [f.column for f in model._meta.concrete_fields]
            names = ", ".join(f'"{column}"' for column in columns)
            values = ", ".join(renamed.get(column, f'"{column}"') for column in columns)
            cursor.execute(
                f"{numbers} INSERT INTO {table} ({names}) "
                f"SELECT {values} FROM copy, {table} ORDER BY n"
            )
    _add_up_ledger(user)


def _add_up_ledger(user):
    """Make the balances and the totals follow from the copied entries, so that `audit` passes."""
    score, balances, totals = STARTING_SCORE, [], Counter()
    for entry in user.ledger.order_by("pk"):
        balances.append((score := score + entry.change, entry.pk))
        totals[WIN_LOSS_FIELDS[entry.as_landlord, entry.change > 0]] += 1
    with connection.cursor() as cursor:
        cursor.executemany("UPDATE games_ledgerentry SET balance = %s WHERE id = %s", balances)
    Player.remember(user, score=score, **totals)
