"""This module turns a recogniser's scores into probabilities. Nothing else makes one.

The model is a softmax regression. Each hypothesis gets log odds against "no reply at all", which
are the sum of its scores times their weights. training/calibration.py fits the weights, on speakers
whom the recognisers were not tuned on, so that 0.9 turns out right nine times in ten.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from voiceguess.devices.samples import Array
from voiceguess.language.grammar import Grammar
from voiceguess.language.replies import NO_REPLY, Reply
from voiceguess.recognition.recogniser import Opinion

WEIGHTS = Path(__file__).with_suffix(".json")


def reply_in(opinion: Opinion, grammar: Grammar) -> Reply:
    """Return the likeliest hypothesis as a reply, with the others as its alternatives."""
    readings = [
        replace(grammar.understand(hypothesis.words), probability=float(probability))
        for hypothesis, probability in zip(opinion.hypotheses, probabilities(opinion))
    ]
    if not readings:
        return NO_REPLY
    best, *others = sorted(readings, key=lambda each: -each.probability)
    return replace(best, alternatives=tuple(others))


def probabilities(opinion: Opinion) -> Array:
    """Return the probability of each hypothesis. What is left is that of no reply."""
    weights = _weights()[opinion.source]
    log_odds = [
        weights["bias"] + sum(weights[name] * score for name, score in each.scores.items())
        for each in opinion.hypotheses
    ]
    return np.asarray(np.exp(log_odds - np.logaddexp.reduce([*log_odds, 0.0])))


@cache
def _weights() -> Mapping[str, Mapping[str, float]]:
    weights: Mapping[str, Mapping[str, float]] = json.loads(WEIGHTS.read_bytes())["weights"]
    return weights
