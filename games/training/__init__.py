"""This package trains and fits weights, and runs the arena. Only commands import it."""
