"""What the coach says, in the player's language."""
