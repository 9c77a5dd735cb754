"""A bot sees one seat's position, and chooses. This package knows nothing of Django."""
