"""These test both levels, on synthetic clips that no parameter was fitted on."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr

from bench import clips, conditions
from bench.make_clips import espeak
from tests.helpers import CLIPS, clip, events_of, run, sound, television
from tests.recognisers import recogniser
from tests.test_storage import PROFILE_1, put
from voiceguess.devices.samples import RATE, silence
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import ENGLISH, named
from voiceguess.language.replies import Verdict
from voiceguess.listening import voice_detection
from voiceguess.models import WHISPER
from voiceguess.recognition.interpreting import Hearing
from voiceguess.recognition.lexicon import Lexicon
from voiceguess.recognition.listener import Listener
from voiceguess.recognition.speech import normalise_vocal_tract
from voiceguess.recognition.sphinx.scoring import _neighbours
from voiceguess.storage import profiles

ANSWERS = grammar(ENGLISH, KINDS["answer"])


@pytest.fixture
def basic():
    return recogniser("basic")


@pytest.fixture
def english(level):
    return recogniser(level)


def replies(english, *parts, phrases=ANSWERS, patience=1):
    events = Listener(english, lambda _: phrases, patience).listen([*parts, silence(1)])
    return [event.reply for event in events if isinstance(event, Hearing)]


def meanings(*arguments, **options):
    return [
        reply.meaning for reply in replies(*arguments, **options) if reply.verdict is Verdict.ACT
    ]


def hear(recogniser, each, samples):
    return Listener(recogniser, lambda _: each.grammar).first_reply([samples.astype(np.float32)])


def test_no_neighbour_is_a_direction_with_a_stray_number():
    near = _neighbours(("below", "eight"), ANSWERS)
    assert (("above", "eight") in near, ("lower", "eight") in near) == (True, False)


def test_a_number_is_weighed_against_its_neighbours_but_not_against_two_figures():
    near = _neighbours(("thirty", "eight"), ANSWERS)
    assert {("thirty", "eight"), ("forty", "eight"), ("thirty", "six")} <= set(near)
    assert ("three", "eight") not in near


# These clips are taken for other words. One that is ever heard rightly must leave this list.
MISHEARD = {
    "cori-thirteen": ("basic", "best"),
    "cori-between-five-and-fifty": ("basic", "best"),
    "cori-thirty": ("basic", "best"),
    "cori-undo": ("best",),
}
# These alone may be asked about: a reply with its own meaning, and anything else with any.
DOUBTFUL = ("john-not", "john-banana", "cori-hello", "cori-warmer")


@pytest.mark.parametrize("each", clips.read(CLIPS), ids=lambda each: each.file.stem)
def test_each_reply_is_acted_on_rightly_and_nothing_else_is(english, level, each, request):
    request.applymarker(
        pytest.mark.xfail(level in MISHEARD.get(each.file.stem, ()), reason="misheard", strict=True)
    )
    reply = hear(english, each, each.samples())
    if each.file.stem in DOUBTFUL and each.outcome(reply) == "asked":
        assert each.expect == "none" or each.is_meant(reply)
    else:
        assert each.outcome(reply) == ("ignored" if each.expect == "none" else "right")


# This many of the 22 answers must be acted on rightly. No change may worsen these.
RIGHT = {
    "quiet": {"basic": 22, "best": 21},
    "clipped": {"basic": 12, "best": 17},
    "narrow_band": {"basic": 14, "best": 19},
    "reverberant": {"basic": 19, "best": 21},
    "childlike": {"basic": 17, "best": 21},
    "slow": {"basic": 18, "best": 20},
}
# These faults are known, and each is tested below.
WRONG = [("narrow_band", "basic", "cori-lower")]


def answers_when(condition):
    """Give each clip of an answer, by name, with the sound that it has in this condition."""
    change, rng = conditions.CONDITIONS[condition], np.random.default_rng(0)
    answers = [c for c in clips.read(CLIPS) if (c.set, c.asking) == ("replies", "answer")]
    return {each.file.stem: (each, change(each.samples(), rng)) for each in answers}


@pytest.mark.parametrize("condition", conditions.CONDITIONS)
@pytest.mark.slow
def test_in_other_microphones_and_rooms_most_answers_are_heard_and_none_wrongly(
    english, level, condition
):
    outcomes = {
        name: each.outcome(hear(english, each, samples))
        for name, (each, samples) in answers_when(condition).items()
        if (condition, level, name) not in WRONG
    }
    assert [name for name, outcome in outcomes.items() if outcome == "wrong"] == []
    assert list(outcomes.values()).count("right") >= RIGHT[condition][level]


@pytest.mark.xfail(reason="acted on wrongly", raises=AssertionError, strict=True)
@pytest.mark.parametrize(("condition", "hearing", "name"), WRONG)
def test_nor_are_these_acted_on_wrongly(model_folder, condition, hearing, name):
    each, samples = answers_when(condition)[name]
    assert each.outcome(hear(recogniser(hearing), each, samples)) != "wrong"


def test_clatter_hum_and_silence_are_not_answers(basic):
    rng = np.random.default_rng(0)
    clatter = np.tile(rng.normal(0, 0.3, 6000) * np.exp(-np.arange(6000) / 500), 6)
    hum = 0.3 * np.sin(np.arange(2 * RATE) * 0.05)
    for noise in (clatter, hum, rng.normal(0, 0.1, 5 * RATE), silence(2), silence(0)):
        assert all(
            reply.verdict is Verdict.IGNORE for reply in replies(basic, noise.astype(np.float32))
        )


def test_a_pause_inside_an_answer_does_not_end_the_turn(english, level, request):
    assert len(replies(english, *(parts := (sound("no"), silence(0.2), sound("higher"))))) == 1
    doubts = pytest.mark.xfail(level == "best", reason='whisper hears "no tie"', strict=True)
    request.applymarker(doubts)
    assert meanings(english, *parts) == [Meaning.HIGHER]


@pytest.mark.parametrize("gap", [0, 0.1, 0.3])
@pytest.mark.parametrize("word", ["right", "higher"])
def test_a_not_before_a_pause_is_never_passed_over(english, word, gap):
    heard = replies(english, sound("not")[:-1600], silence(gap), sound(word)[1600:])
    assert heard
    assert not [r for r in heard if r.verdict is Verdict.ACT and r.meaning is not Meaning.NO]


def test_a_word_that_may_open_a_sentence_does_not_end_the_turn(english):
    [reply] = replies(english, sound("right"), silence(0.2), sound("too high"))
    assert reply.meaning is Meaning.LOWER


def test_a_second_thought_in_a_recording_takes_the_place_of_the_first(basic):
    def heard(gap):
        parts = sound("higher"), silence(gap), sound("too high")
        return Listener(basic, lambda _: ANSWERS).first_reply(parts).meaning

    assert (heard(0.6), heard(3)) == (Meaning.LOWER, Meaning.HIGHER)


def test_a_complete_answer_ends_the_turn_sooner_than_an_open_one(basic):
    def wait_after(said):
        samples = np.concatenate([sound(said), silence(2)])
        blocks = iter(samples[: len(samples) // 160 * 160].reshape(-1, 160))
        heard = next(
            e for e in Listener(basic, lambda _: ANSWERS).listen(blocks) if isinstance(e, Hearing)
        )
        return (len(samples) - 160 * len(list(blocks))) / RATE - heard.utterance.ended

    assert max(map(wait_after, ("yes", "lower", "too high"))) < 0.2
    assert min(map(wait_after, ("no", "right"))) > 0.55


def test_a_word_straight_after_other_talk_is_only_asked_about(basic):
    talk = np.concatenate([sound("can you lower the blinds")[1600:-1600]] * 2)
    assert replies(basic, talk, silence(0.9), sound("yes"))[-1].verdict is Verdict.ASK
    assert replies(basic, talk, silence(2), sound("yes"))[-1].verdict is Verdict.ACT


def test_patience_lets_a_slow_speaker_finish(basic):
    slowly = sound("no"), silence(2), sound("higher")
    assert meanings(basic, *slowly) == [Meaning.NO, Meaning.HIGHER]
    assert meanings(basic, *slowly, patience=5) == [Meaning.HIGHER]


@pytest.mark.parametrize("gap", [0.05, 0.3])
def test_a_stammer_is_one_answer(english, gap):
    word = sound("higher")[1600:]
    start = word[:2000] * np.minimum(1, np.linspace(8, 0, 2000, dtype=np.float32))
    assert meanings(english, silence(0.2), start, silence(gap), start, silence(gap), word) == [
        Meaning.HIGHER
    ]


def test_a_word_said_twice_in_one_breath_is_one_answer(english):
    word = sound("higher", "cori")
    assert meanings(english, word[:-1600], word[1600:]) == [Meaning.HIGHER]


@pytest.mark.parametrize("said", ["lower", "yes", "not low enough"])
def test_an_answer_is_picked_out_of_talk_that_does_not_stop(english, said):
    room, word = television()[: 8 * RATE].copy(), sound(said)
    room[5 * RATE :][: len(word)] += word
    heard = [r.meaning for r in replies(english, room) if r.verdict is not Verdict.IGNORE]
    assert heard == [ANSWERS.read(said).meaning]


@pytest.mark.slow
def test_talk_that_grows_louder_is_still_only_talk(english):
    assert meanings(english, television(), 3 * television(), television()) == []


def test_a_players_own_quick_answers_are_not_taken_for_other_talk(basic):
    answers = [sound("lower"), silence(0.3), sound("you got it"), silence(0.3)] * 5
    assert meanings(basic, *answers) == [Meaning.LOWER, Meaning.YES] * 5


def test_only_a_high_voice_is_heard_again_as_a_lower_one():
    child = conditions.childlike(sound("lower", "cori"), None)
    assert len(normalise_vocal_tract(child)) == pytest.approx(1.2 * len(child), abs=2)
    assert normalise_vocal_tract(sound("lower")) is None


def test_noise_that_starts_and_stops_does_not_deafen_it(basic):
    hiss = np.random.default_rng(0).normal(0, 0.005, 8 * RATE).astype(np.float32)
    word = sound("higher")
    hiss[6 * RATE : 6 * RATE + len(word)] += word
    assert meanings(basic, silence(2), hiss, silence(1), sound("yes") / 20) == [
        Meaning.HIGHER,
        Meaning.YES,
    ]


def test_a_bang_long_ago_does_not_hide_a_quiet_voice():
    def chance_of_a_voice(before):
        stream = np.concatenate([before, silence(20), sound("lower") / 100])
        chunks = voice_detection.chunks([stream], longest_pause=0.6)
        return sum(chunk.voice for chunk in chunks if chunk and chunk.end > 20)

    bang = np.random.default_rng(0).normal(0, 0.3, RATE // 10).astype(np.float32)
    assert chance_of_a_voice(bang) == pytest.approx(chance_of_a_voice(0 * bang), rel=0.1)


def test_a_players_own_phrase_is_heard(english):
    own = grammar(ENGLISH, KINDS["answer"], ((Meaning.HIGHER, ("warmer",)),))
    assert meanings(english, sound("warmer"), phrases=own) == [Meaning.HIGHER]


def test_accents_may_drop_the_r():
    lexicon = Lexicon(ENGLISH)
    assert ("HH", "AY", "AH") in lexicon.sounds("higher")
    assert ("F", "AO") in lexicon.sounds("four")
    assert all("R" in sound for sound in lexicon.sounds("right"))


def test_hear_takes_any_rate_and_reports_each_bad_file(tmp_path):
    for rate in (8000, 96000):
        word = soxr.resample(sound("higher"), RATE, rate)
        soundfile.write(tmp_path / f"{rate}.wav", np.stack([0 * word, word], axis=1), rate)
    soundfile.write(tmp_path / "nan.wav", np.full(RATE, np.nan), RATE, "FLOAT")
    soundfile.write(tmp_path / "no-frames.wav", silence(0), RATE)
    with soundfile.SoundFile(tmp_path / "hour.flac", "w", 4000, 1) as hour:
        for _ in range(60):
            hour.write(np.zeros(240_000, np.int16))
    (tmp_path / "empty.wav").touch()
    (tmp_path / "text.wav").write_text("not a recording")
    (tmp_path / "cut.flac").write_bytes(clip("higher").read_bytes()[:2000])
    good = ["8000.wav", "96000.wav", "nan.wav"]
    bad = ["no-frames.wav", "hour.flac", "empty.wav", "text.wav", "cut.flac", "missing.wav", "."]
    done = run("hear", "--json", *bad, *good, cwd=tmp_path)
    lines = events_of(done)
    assert done.returncode == 1
    assert [line["file"] for line in lines] == bad + good
    assert all("error" in line for line in lines[: len(bad)])
    assert [line["meaning"] for line in lines[len(bad) :]] == ["higher", "higher", None]
    assert [line.get("pattern") for line in lines[len(bad) :]] == ["direction", "direction", None]


def test_a_missing_or_damaged_model_means_one_message_and_basic(tmp_path):
    env = os.environ | {"HF_HUB_CACHE": str(tmp_path), "VOICEGUESS_HEARING": "best"}
    for state in ("has not been downloaded", "is damaged"):
        done = run("hear", clip("higher"), clip("yes"), env=env)
        assert done.stderr.count("\n") == 1
        assert state in done.stderr
        assert done.stdout.count(": sure, ") == 2
        folder = tmp_path / "models--openai--whisper-tiny" / "snapshots" / WHISPER.revision
        folder.mkdir(parents=True, exist_ok=True)
        for name in WHISPER.sha256:
            (folder / name).write_text("cut short")


@pytest.mark.slow
def test_the_model_can_come_from_a_folder(tmp_path, model_folder):
    env = os.environ | {
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_HUB_OFFLINE": "1",
        "VOICEGUESS_HEARING": "best",
    }
    assert "does not hold" in run("download", "--from", tmp_path, env=env).stderr
    assert run("download", "--from", model_folder, env=env).returncode == 0
    assert run("hear", clip("higher"), env=env).stderr == ""
    shutil.rmtree(tmp_path / "hub")


def test_basic_loads_nothing_of_whispers_and_each_file_once(home):
    script = f"""
import sys
from voiceguess.cli.main import main
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
main(["hear", "--profile", "mine", {str(clip("warmer"))!r}])
print(*sys.modules, *opened)
"""
    put(profiles.path("mine"), PROFILE_1)
    put(home / "settings.toml", '[phrases]\nhigher = "warmer"')
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "recognition.whisper" not in output
    assert "model.safetensors" not in output
    assert (output.count("cmudict-en-us.dict"), output.count("mine.json")) == (1, 1)


@pytest.mark.parametrize("level", ["basic", "best"])
@pytest.mark.parametrize(
    ("code", "said"), [("de", "Doch"), ("de", "Na ja"), ("de", "Jein"), ("es", "Seis")]
)
def test_a_word_that_only_sounds_like_an_answer_is_not_acted_on(level, code, said):
    phrases = grammar(language := named(code), KINDS["answer"])
    listener = Listener(recogniser(level, language), lambda _: phrases)
    for voice in "m1", "m3", "f2":
        samples = np.pad(espeak(f"{said}.", code, voice), 4000)
        assert listener.first_reply([samples]).verdict is not Verdict.ACT, voice
