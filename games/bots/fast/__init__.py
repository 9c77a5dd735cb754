"""Compiled card play on integer arrays, shared by training and the search.

A hand is the engine's packed integer, a move is an index into `moves.PLAYS`, and a game is one
row of integers in which the landlord is player 0.
"""
