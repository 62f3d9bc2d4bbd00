"""This package turns utterances into replies. `listener.py` is the way in.

Each way of scoring sound has a folder, and `speech.py` weighs pocketsphinx against whisper.
"""
