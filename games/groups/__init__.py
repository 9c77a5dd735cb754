"""Provides what friends' tables, clubs and contests share: joining, old places and rankings."""
