import logging

from django import db
from redis import RedisError

logger = logging.getLogger(__name__)
OUTAGES = (db.OperationalError, db.InterfaceError, RedisError, ConnectionError)


def log_failure(what: str, error: BaseException) -> None:
    """An outage takes a line, and a fault of ours a traceback."""
    if isinstance(error, OUTAGES):
        logger.warning("%s: a service is unreachable: %r", what, error)
    else:
        logger.error("%s failed", what, exc_info=error)
