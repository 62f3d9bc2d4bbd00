"""This package decides whose turn it is. It is pure: it takes the time and returns actions."""
