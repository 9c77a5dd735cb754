"""Defines the events that features subscribe to, beside those about users in `accounts.events`."""

from django.dispatch import Signal

# Sent with `game`, `seats` and `state`, inside the transaction that stores a game's last move.
# The rows already hold the outcome. The sender is the `GameKind`, so a receiver can name its own.
game_ended = Signal()

# Sent every few minutes, and by `ddz tidy`. A receiver removes what is long dead, and may return
# a phrase that tells the operator what it did.
tidying = Signal()

# Sent by `ddz audit`. A receiver returns a sentence for each total of its own that is wrong.
auditing = Signal()

# Sent with `user`, who downloads their data. A receiver returns a dict of what it holds on them.
exporting = Signal()
