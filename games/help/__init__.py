"""The help page: the rules, the plays, the controls and tips."""
