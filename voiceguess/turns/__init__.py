"""Whose turn it is. Pure: the time is passed in, and what should happen is returned."""
