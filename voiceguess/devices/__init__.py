"""This package handles the terminal, the sound card and sound files. It knows no game."""
