"""A stream of sound -> utterances: echo, voice detection, and where a turn ends."""
