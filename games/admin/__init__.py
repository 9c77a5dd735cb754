from . import games, ledger  # noqa: F401 (importing them registers them)
