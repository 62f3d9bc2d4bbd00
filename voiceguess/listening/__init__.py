"""This package finds the utterances in a stream of sound. It knows no words and no game."""
