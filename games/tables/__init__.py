"""Starting games, moving in them and ending them: the only writer of games."""
