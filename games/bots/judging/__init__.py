"""Judging a player's choices: how good each was, why, and what a whole game's were worth."""
