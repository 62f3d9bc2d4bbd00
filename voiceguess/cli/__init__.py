"""This package reads flags and settings, and wires the parts together. Start at running.py."""
