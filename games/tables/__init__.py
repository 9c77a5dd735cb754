"""Games as they are played: the log, moves, clocks, and what falls due."""
