"""The runtime runs the event loop, and is the only owner of live audio."""
