"""Stands in for the calls that the sweeper still makes."""


def call_the_roll() -> None:
    """Do nothing: `games.tables.presence` has a task of its own."""


excuse_silence = call_the_roll
