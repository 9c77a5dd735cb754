"""This package simulates card play in compiled code, for training and the search.

It repeats the engine's rules of card play, and tests hold it to them. A hand is the engine's packed
integer, a move is an integer too (see `moves`), and a game is one row of integers in which the
landlord is player 0.
"""
