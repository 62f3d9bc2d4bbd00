"""Pocketsphinx: decoding against the grammars, and scoring phrases with its acoustic model."""
