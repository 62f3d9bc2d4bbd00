"""This module gives each likely reading its scores, from what pocketsphinx and whisper found.

No score names a word, so what is fitted on some words holds for the rest, and for the phrases that
players add. "Over" is a margin: by how much one log likelihood beats another. The scores were
chosen from some forty, by how well they did on speakers that the model was not fitted on.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from voiceguess.language.grammar import Grammar
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition.lexicon import borrows_phones
from voiceguess.recognition.recogniser import Hypothesis
from voiceguess.recognition.sphinx.scoring import Reading, SphinxScores

if TYPE_CHECKING:
    from voiceguess.recognition.whisper.scoring import WhisperScores

_CONTENDERS = 2  # This many of pocketsphinx's readings become hypotheses.


def contenders(sphinx: SphinxScores, whisper: WhisperScores | None = None) -> list[Reading]:
    senses = sorted(sphinx.readings, key=lambda sense: -sphinx.readings[sense].score)[:_CONTENDERS]
    if whisper:
        senses += whisper.likeliest
    return [sphinx.readings[sense] for sense in dict.fromkeys(senses) if sense in sphinx.readings]


def hypotheses(
    utterance: Utterance, sphinx: SphinxScores, whisper: WhisperScores | None = None
) -> list[Hypothesis]:
    readings, found = contenders(sphinx, whisper), []
    seconds = min(max(utterance.seconds, 0.1), 1)
    for reading, left_over in zip(readings, sphinx.left_over(readings)):
        scores = _of_the_words(reading, sphinx.grammar) | _by_sphinx(reading, sphinx)
        scores |= {"log seconds, up to one": math.log(seconds), "left over": left_over}
        if whisper:
            scores |= _by_whisper(reading, whisper, sphinx.grammar)
        found.append(Hypothesis(reading.words, scores))
    return found


def _of_the_words(reading: Reading, grammar: Grammar) -> dict[str, float]:
    """Return how likely a player is to say such words, and how easily they are misheard."""
    words, has_a_number = reading.words, bool(reading.reply.sense.values)
    return {
        "log words": math.log(len(words)),
        "number": float(has_a_number),
        # "Sixty" and "sixteen" differ by one sound, which both recognisers may miss.
        "more than a digit": float(
            has_a_number and not grammar.language.rules.has(reading.reply.words, "digit")
        ),
        # A lone word is the easiest to hear by chance.
        "unusual, per word": (not grammar.is_usual(words)) / len(words),
        "rarity": reading.rarity,
    }


def _by_sphinx(reading: Reading, sphinx: SphinxScores) -> dict[str, float]:
    sense, score = reading.reply.sense, reading.score
    others = [other.score for key, other in sphinx.readings.items() if key != sense]
    over_next = _squashed(score - max(others, default=score - 20))
    return {
        "sphinx proposed it": float(sphinx.proposed == sense),
        "sphinx over next": over_next,
        "sphinx over next, not English": over_next * borrows_phones(sphinx.grammar.language),
        "sphinx over common words": _squashed(score - sphinx.garbage),
        "sphinx over common words, per phone": max(
            (score - sphinx.garbage) / len(reading.sound), -3
        ),
        "sphinx over silence": _squashed(score - sphinx.silence),
    }


def _by_whisper(reading: Reading, whisper: WhisperScores, grammar: Grammar) -> dict[str, float]:
    sense = reading.reply.sense
    chance, next_best = whisper.for_and_against(sense)
    over_next = _squashed(chance - next_best)
    return {
        "whisper certainty": -math.log(0.2 - min(chance, 0)),
        "whisper chance, of a number": chance * bool(sense.values),
        "whisper over next, not English": over_next * borrows_phones(grammar.language),
        "whisper under other text": min(max(whisper.other - chance, 0), 8),
    }


def _squashed(margin: float) -> float:
    """Return the margin compressed, since beyond a point a wider one says little more."""
    return math.asinh(min(max(margin, -60), 60) / 3)
