"""The real recognisers are loaded here, once for all the tests that run in this process."""

import contextlib
import io
import os
import subprocess
from dataclasses import replace
from functools import cache, lru_cache
from unittest import mock

import numpy as np
import pytest

from voiceguess.cli.main import main
from voiceguess.language.record import ENGLISH
from voiceguess.recognition.lexicon import Lexicon
from voiceguess.runtime import recognisers
from voiceguess.runtime.recognisers import _speech_recogniser
from voiceguess.settings import Settings


def recogniser(level, language=ENGLISH):
    return _loaded(level, language)


@cache
def _loaded(level, language):
    settings = Settings(language=language.code, hearing=level)
    report = print if language.needs_whisper and level == "basic" else pytest.fail
    loaded = _speech_recogniser(settings, cache(lambda: Lexicon(language)), report)
    if level == "basic":
        loaded.sphinx.hear = _remembering(loaded.sphinx.hear)
    else:
        loaded.sphinx = recogniser("basic", language).sphinx
    return loaded


def call(*arguments, **environment):
    """Run a command as `run` does, but in this process, for tests that need no fresh start."""
    with (
        mock.patch.object(
            recognisers,
            "_speech_recogniser",
            lambda settings, *_: recogniser(settings.hearing, settings.locale),
        ),
        mock.patch.dict(os.environ, environment),
        contextlib.redirect_stdout(io.StringIO()) as stdout,
        contextlib.redirect_stderr(io.StringIO()) as stderr,
    ):
        status = main([str(argument) for argument in arguments])
    return subprocess.CompletedProcess(arguments, status, stdout.getvalue(), stderr.getvalue())


def _remembering(hear):
    """Cache the slow first pass, since both levels share it and most tests give both one sound."""

    @lru_cache(maxsize=100)
    def once(sound, dtype, grammar):
        return hear(np.frombuffer(sound, dtype), grammar)

    def again(samples, grammar):
        found = once(samples.tobytes(), samples.dtype, grammar)
        return replace(found, readings=dict(found.readings))  # The level `best` adds to them.

    return again
