"""Defines the events about users that features subscribe to.

Each is sent inside the transaction that deletes the user, and before their row goes, so receivers
can still read and write what refers to them. Receivers run in the order of INSTALLED_APPS.
"""

from django.dispatch import Signal

# Sent with `user`.
user_deleted = Signal()

# Sent with `guest` and `account` when a guest signs in, or opens a device link. That link's
# `account` may itself be a guest. A receiver moves what is its own to the account, and may return
# a list of sentences that tell the player so. `user_deleted` follows. A receiver may instead raise
# RefusalError: every change is then undone, and the browser stays the guest's.
guest_merged = Signal()
