"""This package runs the whisper-tiny model, which `--hearing best` adds."""
