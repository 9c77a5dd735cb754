"""Offers 残局, endgames with all hands open, to be won against perfect defence."""
