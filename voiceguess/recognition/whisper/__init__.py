"""The whisper-tiny model, which `--hearing best` adds."""
