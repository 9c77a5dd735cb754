"""This package solves open hands exactly. Its compiled search is imported only where it runs."""
