"""An utterance -> scored words. Each recogniser has a folder, and untaught.py weighs two."""
