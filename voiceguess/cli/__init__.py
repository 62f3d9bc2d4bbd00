"""Flags and settings, and the wiring between all the other parts. Start at running.py."""
