"""A backup is a zip of the secret key and one consistent copy of the database.

The key belongs in it: without it every session ends, and a guest has no other way back.
"""

from .archive import back_up, restore

__all__ = ["back_up", "restore"]
