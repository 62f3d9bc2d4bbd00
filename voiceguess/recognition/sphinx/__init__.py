"""This package decodes with pocketsphinx, and scores phrases with its acoustic model."""
