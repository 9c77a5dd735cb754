"""Runs contests (比赛), in which everyone meets the same cards and is ranked by match points."""
