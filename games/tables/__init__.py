"""Runs games as they are played: the log, moves, clocks, sockets and drawing."""
