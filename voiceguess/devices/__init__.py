"""The terminal, the sound card and sound files. Knows nothing of the game."""
