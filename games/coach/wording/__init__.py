"""Puts the coach's findings into the player's language."""
