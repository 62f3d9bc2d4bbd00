"""The rules of the game, in exact arithmetic. Knows nothing of words, time or I/O."""
