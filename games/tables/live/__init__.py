"""Runs the tables in play: their sockets, and the tasks that move bots and keep deadlines."""
