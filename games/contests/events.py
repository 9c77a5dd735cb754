"""The events by which another feature, such as clubs, can hold contests of its own."""

from django.dispatch import Signal

# Sent with `contest` when it is made, started or ended, and just before it is deleted.
contest_changed = Signal()

# Sent with `contest` and `user`, who is None for a visitor, before any page or socket of the
# contest is served. A receiver may raise RefusalError to keep them out.
contest_visited = Signal()
