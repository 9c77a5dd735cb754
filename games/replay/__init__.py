"""Replays a finished game with the coach, and offers practice, sharing, its record and shuffle."""
