"""This package turns phrases into meanings, and the game's lines and numbers into words."""
