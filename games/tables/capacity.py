"""Tracks how busy this process is. When it is too busy, games under way come before new ones."""

import time
from collections import Counter

from django.conf import settings
from django.utils.translation import gettext as _

from ddzsite.common.limits import Limit
from ddzsite.common.refusals import RefusalError

NEW_GAMES = Limit("games by user", 200, 10)

SOCKETS_A_USER = 8
MOST_LATENESS = 1.0  # seconds, as a running mean over the bots' moves
MEMORY = 10  # seconds after which that mean is forgotten


class Capacity:
    def __init__(self) -> None:
        self._sockets: Counter[int] = Counter()
        self._lateness = self._noted_at = self._excused_at = 0.0

    def admit(self, user_id: int) -> bool:
        if self._sockets[user_id] >= SOCKETS_A_USER:
            return False
        self._sockets[user_id] += 1
        return True

    def release(self, user_id: int) -> None:
        self._sockets[user_id] -= 1
        if not self._sockets[user_id]:
            del self._sockets[user_id]

    def note_lateness(self, due_at: float) -> None:
        """Count a bot's move that was just made, and fell due then on the monotonic clock."""
        mean, seconds = self._recent_lateness(), time.monotonic() - max(due_at, self._excused_at)
        self._lateness, self._noted_at = mean + (seconds - mean) / 100, time.monotonic()

    def excuse_lateness(self) -> None:
        """Don't count the time until now against any move, as it was spent on loading the bots."""
        self._excused_at = time.monotonic()

    @property
    def is_full(self) -> bool:
        return self._recent_lateness() > MOST_LATENESS or len(self._sockets) >= settings.MAX_TABLES

    def refuse_if_full(self) -> None:
        if self.is_full:
            raise RefusalError(_("Every table is taken just now. Please try again soon."), 503)

    def _recent_lateness(self) -> float:
        return self._lateness if time.monotonic() - self._noted_at < MEMORY else 0


capacity = Capacity()


def allow_new_game(user_id: int) -> None:
    """Count a user's new game, or refuse it if the server is full or they start too many."""
    capacity.refuse_if_full()
    NEW_GAMES.spend(user_id)
