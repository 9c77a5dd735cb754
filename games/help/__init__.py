"""Explains the rules, the plays and the controls, and gives tips."""
