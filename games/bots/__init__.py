"""Players that see one seat's position and choose. No Django."""
