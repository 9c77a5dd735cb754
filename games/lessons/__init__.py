"""Teaches the game (学规则) in short lessons, each played at the table on a set deal."""
