"""A player's past games: their list, statistics and download."""
