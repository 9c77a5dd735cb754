"""Emptying PostgreSQL between tests, while the tests' servers go on sweeping and rating."""

from django.db import OperationalError

from .servers import wait_until


def giving_way(execute_sql_flush):
    """TRUNCATE locks table after table, and so can deadlock with any other transaction.

    This flush lets go of its locks before PostgreSQL picks a victim, and then tries again.
    """

    def has_flushed(operations, statements):
        try:
            execute_sql_flush(operations, ["SET LOCAL lock_timeout = 100", *statements])
        except OperationalError as error:
            if error.__cause__.sqlstate != "55P03":  # lock_not_available
                raise
            return False
        return True

    return lambda operations, statements: wait_until(lambda: has_flushed(operations, statements))
