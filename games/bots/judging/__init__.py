"""This package judges a player's choices: how good each was and why, and what they add up to."""
