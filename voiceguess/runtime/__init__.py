"""The event loop, and the one owner of live audio."""
