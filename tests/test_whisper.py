"""These check our NumPy whisper against figures that bench/reference.py took from transformers."""

import json

import numpy as np

from bench import conditions
from tests.helpers import CLIPS, sound
from voiceguess.devices.samples import RATE
from voiceguess.language.record import ENGLISH
from voiceguess.recognition.whisper.scoring import TUNING, framed
from voiceguess.recognition.whisper.tokens import Vocabulary, prompt
from voiceguess.recognition.whisper.transformer import Decoding, Whisper

REFERENCE = json.loads((CLIPS / "whisper-reference.json").read_text())

PROMPT = prompt(ENGLISH.whisper_token)


def test_text_becomes_the_same_tokens(model_folder):
    vocabulary = Vocabulary(model_folder / "vocab.json")
    for text, tokens in REFERENCE["tokens"].items():
        assert list(vocabulary.encode(text)) == tokens
        assert vocabulary.decode(tuple(tokens)) == f" {text}"


def test_branches_decoded_together_score_as_each_does_alone_in_the_reference(model_folder):
    whisper = Whisper(model_folder / "model.safetensors")
    decoding = Decoding(whisper, whisper.encode(sound(REFERENCE["said"]), 30))
    decoding.grow(list(PROMPT), [-1, 0, 1, 2])
    branches = REFERENCE["branches"]
    states = decoding.grow([branch["token"] for branch in branches], [3] * len(branches))
    for logits, branch in zip(states @ whisper.embeddings.T, branches, strict=True):
        np.testing.assert_allclose(logits[branch["next"]], branch["logits"], atol=0.1)


def test_tuning_makes_a_word_in_a_ringing_room_look_more_as_it_does_in_a_quiet_one(model_folder):
    file, rng = model_folder / "model.safetensors", np.random.default_rng(0)
    untuned, tuned = Whisper(file), Whisper(file, dict(np.load(TUNING)))
    for word in ("higher", "lower", "banana"):
        near = sound(word)
        far = conditions.convolve(near, conditions.room_response(rng, 0.6, 2))[: len(near)]
        seconds = len(framed(far)) / RATE
        before, after = (whisper.encode(framed(far), seconds) for whisper in (untuned, tuned))
        ideal = untuned.encode(framed(near), seconds + 1)[: len(after)]
        assert np.square(after - ideal).mean() < 0.8 * np.square(before - ideal).mean()
