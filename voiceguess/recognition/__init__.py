"""An utterance -> scored words. Each recogniser has a folder, and english.py weighs two."""
