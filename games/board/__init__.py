"""Answers for a hand from another app or a real table (问教练), and opens records as replays."""
