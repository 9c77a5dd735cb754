"""Makes and grades the puzzles that ship."""
