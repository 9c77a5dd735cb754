"""Serves the first page: a player's standing and choices, and starting a scored game."""
