"""Helps players learn from their own games, with reviews, a rating and a book of mistakes."""
