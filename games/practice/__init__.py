"""A finished deal played again, for nothing."""
