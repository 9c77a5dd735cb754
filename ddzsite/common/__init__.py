"""Plumbing that both apps use. It knows nothing of either."""
