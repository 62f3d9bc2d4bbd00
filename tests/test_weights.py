"""These check the shipped weights against one another, and against their manifest."""

import json
import re

import numpy as np
import pytest
import tomli

from tests.helpers import ROOT, sound
from tests.recognisers import recogniser
from training import shipped
from training.corpus import MANIFEST, Corpus
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.record import ENGLISH
from voiceguess.listening.endpointing import utterances
from voiceguess.listening.utterance import voice_activity
from voiceguess.models import WHISPER
from voiceguess.recognition import calibration
from voiceguess.recognition.recogniser import Opinion

MODEL = json.loads(calibration.WEIGHTS.read_bytes())
ANSWERS = grammar(ENGLISH, KINDS["answer"])


def opinion_of(said, level):
    [utterance] = utterances([sound(said)], voice_activity)
    return list(recogniser(level).recognise(utterance, ANSWERS))[-1]


def test_the_probability_model_was_fitted_on_the_weights_that_ship():
    assert MODEL["fitted_on"] == shipped.fingerprint(), "Run `python -m training` to refit it."


def test_the_command_makes_every_weight_file_in_the_package():
    assert set((ROOT / "voiceguess").rglob("*.npz")) == set(shipped.FILES)


def test_the_model_has_a_weight_for_each_score_and_no_other(level):
    opinion = opinion_of("higher", level)
    assert {*opinion.hypotheses[0].scores, "bias"} == set(MODEL["weights"][level])


def test_hypotheses_share_one_probability_with_no_reply(level):
    [best, *_] = opinion_of("higher", level).hypotheses
    [alone], twins = (calibration.probabilities(Opinion(level, [best] * n)) for n in (1, 2))
    assert 0.9 < alone < 1
    np.testing.assert_allclose(twins, alone / (1 + alone))


def test_no_held_out_speaker_is_given_to_the_recognisers(tmp_path):
    speakers = "af_bella", "af_sky", "gcompris"
    (tmp_path / "a.flac").touch()
    rows = (f"a.flac\thigher\t{speaker}\n" for speaker in speakers)
    (tmp_path / "clips.tsv").write_text("file\tsaid\tspeaker\n" + "".join(rows))
    corpus = Corpus.read(tmp_path, tmp_path)
    parts = corpus.for_recognisers, corpus.held_out
    assert [{clip.speaker for clip in part} for part in parts] == [{"af_bella"}, {"af_sky"}]


@pytest.mark.parametrize("source", MANIFEST["source"], ids=lambda source: source["name"])
def test_each_source_is_credited_and_its_licence_is_the_packages(source):
    project = tomli.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert source["name"] in (ROOT / "NOTICE").read_text("utf-8")
    assert source["revision"]
    assert source.get("licence") in (None, *re.split(" AND ", project["license"]))


def test_the_manifest_names_the_whisper_that_the_game_downloads():
    assert WHISPER.revision in [source["revision"] for source in MANIFEST["source"]]
