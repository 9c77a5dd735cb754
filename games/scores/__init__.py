"""Keeps the score of games against bots: the ledger, and the figures read from it."""
