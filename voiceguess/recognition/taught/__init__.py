"""One player's own words, matched against the examples that they gave."""
