"""Friends' tables: who sits in a room between its deals."""
