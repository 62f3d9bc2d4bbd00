"""Text to samples, and samples to the speaker in order. Knows nothing of the game."""
