from asgiref.sync import async_to_sync  # noqa: F401

from .broadcast import announce, announce_on_commit  # noqa: F401
