"""This package holds the rules of Dou Dizhu as immutable values, on the standard library alone."""
