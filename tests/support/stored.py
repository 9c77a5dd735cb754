"""Sites that an earlier release stored, and harm that comes to them."""

import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

SAMPLE = Path(__file__).parents[1] / "operations/samples/1"


def unpack_site(backup, folder):
    """Makes `folder` the data folder that a backup of SQLite was taken from."""
    with ZipFile(backup) as archive:
        archive.extractall(folder)
    (folder / "sqlite").rename(folder / "ddz.sqlite3")
    return {"DDZ_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}


def damage(database, table):
    """Overwrites a page that holds some of a table's rows, and neither its first nor its last."""
    with closing(sqlite3.connect(database, timeout=20)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (size,) = db.execute("PRAGMA page_size").fetchone()
        (root,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchone()
    with database.open("r+b") as file:
        file.seek((root - 1) * size)
        page = file.read(size)
        assert page[0] == 5, "the root must point to other pages"
        second_cell = int.from_bytes(page[14:16])
        file.seek((int.from_bytes(page[second_cell : second_cell + 4]) - 1) * size)
        file.write(b"\xff" * size)
