"""Runs friends' tables: who is there, who sits, and the deals and matches that they play."""
