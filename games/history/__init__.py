"""Lists a player's past games, sums them up as statistics, and offers them for download."""
