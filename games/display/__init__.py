"""Turns a seat's view into words and HTML, for pages and sockets alike."""
