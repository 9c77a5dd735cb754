"""Fills a database quickly, with copies of a few real games."""

from django.db import connection, transaction

from games.coach.models import BookEntry, RatedGame, Review
from games.models import Action, Game, Seat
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
