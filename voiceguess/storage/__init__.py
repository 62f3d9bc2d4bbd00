"""This package keeps what lasts between runs. Every file carries a format version."""
