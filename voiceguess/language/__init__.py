"""A language in both directions: phrases to meanings, and lines and numbers to words."""
