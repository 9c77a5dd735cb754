"""The events by which another feature, such as clubs, can hold friends' tables of its own."""

from django.dispatch import Signal

# Sent with `room_id` whenever a room's people, seats or deals change.
room_changed = Signal()

# Sent with `match` and `user` for someone who may not otherwise see a scoreboard. A receiver that
# returns True lets them.
scoreboard_visited = Signal()
