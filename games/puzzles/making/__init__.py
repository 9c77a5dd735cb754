"""Making and grading the puzzles that ship."""
