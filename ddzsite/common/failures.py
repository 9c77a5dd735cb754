import logging

from django import db
from redis import RedisError

logger = logging.getLogger(__name__)
OUTAGES = (db.OperationalError, db.InterfaceError, RedisError, ConnectionError)


def log_failure(what: str, error: BaseException) -> None:
    """Log an error: as one line if a service is down, and otherwise with its traceback."""
    if isinstance(error, OUTAGES):
        logger.warning("%s: a service is unreachable: %r", what, error)
    else:
        logger.error("%s failed", what, exc_info=error)
