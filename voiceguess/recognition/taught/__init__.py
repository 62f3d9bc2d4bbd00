"""This package matches one player's own words against the examples that they gave."""
