"""Learning from one's own games: reviews, the rating, and the book of mistakes."""
