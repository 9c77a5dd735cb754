"""Runs a command with DATABASE_URL and REDIS_URL set to throwaway instances."""

import os
import subprocess
import sys

from tests.support.servers import Postgres, Redis

if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        services = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        status = subprocess.call(sys.argv[1:], env=os.environ | services)
    sys.exit(status)
