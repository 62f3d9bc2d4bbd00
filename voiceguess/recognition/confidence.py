"""This module turns the recognisers' scores into the chance that a reading is what was meant.

The evidence is all margins and measures. None of it names a word, so what was fitted on some
words holds for the rest, and for the phrases that players add.
"""

from __future__ import annotations

import difflib
import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.language.jsgf import RuleSet
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition.fitted import Network
from voiceguess.recognition.recogniser import ScoredWords
from voiceguess.recognition.sphinx.scoring import Reading, SphinxScores

if TYPE_CHECKING:
    from voiceguess.recognition.whisper.scoring import WhisperScores

# A sneeze can sound just like a word, and too few are among the clips to fit that.
_SURELY_A_VOICE_CHANCE = 0.65
# The networks were fitted on few rare wordings, and distrust them. Yet when what whisper hears
# is a sentence that the patterns match from end to end, it is seldom other talk.
_SENTENCE_WORDS, _SENTENCE_NATS = 3, 1.0
# Most wrong actions are on a few words of one syllable, which fit almost any short sound.
_RISKY_NATS = -0.7
_NUMBER_NATS = -1.2  # "Sixty" and "sixteen" differ by one sound, which both may miss.
_NEAR_NATS = 2  # Whisper can hardly tell apart two texts that are this close.
_CONTENDERS = 2  # This many readings are taken from each recogniser.


def contenders(sphinx: SphinxScores, whisper: WhisperScores | None = None) -> list[Reading]:
    senses = sorted(sphinx.readings, key=lambda sense: -sphinx.readings[sense].score)[:_CONTENDERS]
    if whisper:
        senses += sorted(whisper.chances, key=lambda sense: -whisper.chances[sense])[:_CONTENDERS]
    return [sphinx.readings[sense] for sense in dict.fromkeys(senses) if sense in sphinx.readings]


def evidence(
    reading: Reading, utterance: Utterance, sphinx: SphinxScores, whisper: WhisperScores | None
) -> list[float]:
    sense, score, phones = reading.reply.sense, reading.score, len(reading.sound)
    others = [other.score for key, other in sphinx.readings.items() if key != sense]
    seconds = max(utterance.seconds, 0.1)
    found = [
        _squashed(score - max(others, default=score - 20)),
        _squashed(score - sphinx.garbage),
        _squashed((score - sphinx.garbage) / seconds / 2),
        _squashed(score - sphinx.silence),
        # This is how near it comes to the best state of every frame.
        max(score / len(sphinx.fits), -3),
        math.log(min(phones, 8)),
        math.log(seconds / phones),
        min(sphinx.clarity, 30) / 10,
        -math.log(1.01 - utterance.voice),
        float(sphinx.proposed == sense),
        float(bool(sense.values)),
        math.log(len(reading.words)),
        math.log(seconds),
        math.log(phones),
        max((score - sphinx.garbage) / phones, -3),
        max(sphinx.garbage / len(sphinx.fits), -3),  # Noise and strange voices fit nothing well.
        float(reading.familiarity),
    ]
    if not whisper:
        return found
    chance, next_best = whisper.for_and_against(sense)
    pairs = (reading.sound, whisper.other_sound), (reading.reply.words, whisper.other_text)
    likeness = max(difflib.SequenceMatcher(None, *pair).ratio() for pair in pairs)
    return [
        *found,
        chance / 4,
        chance / (2 + len(reading.words)),
        reading.rarity,
        -math.log(0.2 - chance),
        _squashed(chance - max(next_best, chance - 8)),
        _squashed(chance - max(whisper.other, chance - 8)),
        -math.log(0.2 - whisper.other),
        # "Fire" is half a vote for "higher".
        likeness if whisper.other > chance - _NEAR_NATS else 1.0,
    ]


def judge(
    network: Network,
    utterance: Utterance,
    sphinx: SphinxScores,
    whisper: WhisperScores | None = None,
) -> ScoredWords:
    readings = contenders(sphinx, whisper)
    if not readings:
        return ScoredWords()
    rows = np.array([evidence(reading, utterance, sphinx, whisper) for reading in readings])
    bonus = [_bonus(reading, sphinx.language.rules, whisper) for reading in readings]
    chances = shares(network(rows)[:, 0] + bonus)
    best, *alternatives = (
        ScoredWords(readings[at].words, float(chances[at])) for at in np.argsort(-chances)
    )
    best = replace(best, alternatives=tuple(alternatives))
    return best if utterance.voice >= _SURELY_A_VOICE_CHANCE else best.doubted()


def _bonus(reading: Reading, rules: RuleSet, whisper: WhisperScores | None) -> float:
    if reading.reply.acoustics.easily_misheard:
        return _RISKY_NATS
    reply = reading.reply
    is_long_number = bool(reply.sense.values) and not rules.has(reply.words, "digit")
    doubt = _NUMBER_NATS if is_long_number and whisper else 0
    return doubt + _SENTENCE_NATS * _is_whispers_sentence(reading, rules, whisper)


def _is_whispers_sentence(reading: Reading, rules: RuleSet, whisper: WhisperScores | None) -> bool:
    words = [word for word in reading.words if not rules.has(word, "numeral", "before")]
    if not whisper or len(words) < _SENTENCE_WORDS:
        return False
    return whisper.for_and_against(reading.reply.sense)[0] > whisper.other - _NEAR_NATS


def shares(log_odds: Array) -> Array:
    """Return each contender's chance. Its odds are against "no reply", and only one is right."""
    return np.asarray(np.exp(log_odds - np.logaddexp.reduce(np.append(log_odds, 0))))


def _squashed(margin: float) -> float:
    """Return the margin compressed, since beyond a point a wider one says little more."""
    return math.asinh(min(max(margin, -60), 60) / 3)
