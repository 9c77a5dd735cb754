from typing import NamedTuple


class Row(NamedTuple):
    """One line of the standings that templates/groups/ranking.html shows."""

    rank: int | None
    portrait: str
    name: str
    note: str
    value: str
    tone: str = ""  # "gain" or "loss" colours the value
