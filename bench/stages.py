"""Measure where the time goes between the end of a reply and its verdict, and what haste costs.

    uv run python -m bench.stages CLIPS

Each reply is heard as from a stranger, and as from a player who has proved brisk. The sound card's
share comes on top: bench.live times the whole.
"""

import math
import os
import random
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

os.environ |= {"OMP_THREAD_LIMIT": "1", "OPENBLAS_NUM_THREADS": "1"}

import numpy as np

from bench import clips, command, conditions
from bench.clips import Clip
from bench.methods import recogniser_for
from voiceguess.devices.samples import RATE, Samples, silence
from voiceguess.language.grammar import Grammar
from voiceguess.language.record import ENGLISH
from voiceguess.listening.utterance import Utterance
from voiceguess.problems import FileProblem
from voiceguess.recognition.interpreting import Hearing
from voiceguess.recognition.listener import Listener
from voiceguess.recognition.pauses import Pace
from voiceguess.recognition.recogniser import Opinion

_BLOCK = RATE // 100
_SENTENCE_WORDS = 3
_AUDIBLE_SHARE = 0.02  # A clip's speech ends with its last sample above this share of its peak.


class Stopwatch:
    """This recogniser notes when each recognition would begin and end if the sound were live."""

    def __init__(self) -> None:
        self._timed = recogniser_for("best")
        self.prepare, self.interpreter = self._timed.prepare, self._timed.interpreter
        self._now = self._began = self._done = 0.0

    def recognise(self, utterance: Utterance, grammar: Grammar) -> Iterator[Opinion]:
        start, self._began = time.thread_time(), max(self._now, self._done)
        for opinion in self._timed.recognise(utterance, grammar):
            self._done = self._began + time.thread_time() - start
            yield opinion

    def time(self, clip: Clip, change: str, is_brisk: bool) -> tuple[str, list[float]]:
        """Return the outcome, the last recognition's start and end, and the turn's end."""
        rng, samples = np.random.default_rng(0), clip.samples()
        samples = conditions.slow(samples, rng) if change == "slow" else samples
        end = np.flatnonzero(abs(samples) > _AUDIBLE_SHARE * abs(samples).max())[-1] / RATE
        samples = conditions.reverberant(samples, rng) if change == "ringing" else samples
        self.prepare(clip.grammar)
        self._began = self._done = 0.0
        listener, times = Listener(self, lambda _: clip.grammar), [math.inf] * 3
        for event in listener.listen(self._live(samples), pace=Pace(is_brisk=is_brisk)):
            if isinstance(event, Hearing):
                times = [self._began, self._done, max(self._now, self._done)]
                break
        # The clip is heard again to its end, since a second thought may follow the first turn.
        decision = listener.first_decision([samples, silence(1)], Pace(is_brisk=is_brisk))
        return clip.outcome(decision), [moment - end for moment in times]

    def _live(self, samples: Samples) -> Iterator[Samples]:
        samples = np.append(samples, silence(2))
        for at in range(_BLOCK, len(samples), _BLOCK):
            self._now = at / RATE
            yield samples[at - _BLOCK : at]


def main() -> None:
    parser = command.parser(__doc__)
    parser.add_argument("clips", type=Path)
    parser.add_argument("--limit", type=clips.positive, default=30, help="clips in each row")
    options = parser.parse_args()
    every = [c for c in clips.read(options.clips) if c.expect in ("higher", "lower")]
    every = [c for c in every if c.language is ENGLISH and not c.is_mixed and not c.needs_a_profile]
    random.Random(0).shuffle(every)
    words, sentences = (
        [c for c in every if (len(c.said.split()) >= _SENTENCE_WORDS) == is_long][: options.limit]
        for is_long in (False, True)
    )
    if not words or not sentences:
        raise FileProblem("This needs higher and lower both as single words and in sentences.")
    rows = [("words", "quiet", words), ("words", "ringing", words)]
    rows += [("sentences", change, sentences) for change in ("quiet", "ringing", "slow")]
    print("| replies | player | recognition begins, ends | verdict | right, wrong |")
    print("|---" * 5 + "|")
    stopwatch = Stopwatch()
    for kind, change, some in rows:
        for player in ("stranger", "brisk"):
            outcomes, times = zip(*(stopwatch.time(c, change, player == "brisk") for c in some))
            began, done, verdict = (f"{median(column):.2f}" for column in zip(*times))
            counts = f"{outcomes.count('right')}, {outcomes.count('wrong')} of {len(some)}"
            print(f"| {kind}, {change} | {player} | {began}, {done} s | {verdict} s | {counts} |")


if __name__ == "__main__":
    command.run(main)
