"""A finished game: its replay with the coach, practice, sharing, its record and its shuffle."""
