"""One table's socket: it takes commands, moves the bots when they are due, and sends fragments."""
