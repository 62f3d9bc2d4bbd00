"""This package turns text into samples, and plays them in order. It knows nothing of the game."""
