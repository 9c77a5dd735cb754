"""Draws what one seat or a spectator may know, as words and HTML parts."""
