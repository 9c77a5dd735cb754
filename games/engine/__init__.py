"""The rules of Dou Dizhu, as immutable values. Standard library only."""
