"""The exact solver for open hands. Its compiled search is imported only where it runs."""
