"""Self-play training and the arena. Only commands import this."""
