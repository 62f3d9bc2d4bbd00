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
from voiceguess.decision import Context, Verdict, decide
from voiceguess.devices.samples import RATE, silence
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import ENGLISH, named
from voiceguess.listening import voice_detection
from voiceguess.models import WHISPER
from voiceguess.recognition.interpreting import Hearing
from voiceguess.recognition.lexicon import Lexicon
from voiceguess.recognition.listener import Listener
from voiceguess.recognition.sphinx.scoring import _neighbours
from voiceguess.storage import profiles

ANSWERS = grammar(ENGLISH, KINDS["answer"])
AT_A_GUESS = Context(expected=frozenset({Meaning.HIGHER, Meaning.LOWER, Meaning.YES}))


@pytest.fixture
def basic():
    return recogniser("basic")


@pytest.fixture
def english(level):
    return recogniser(level)


def decisions(english, *parts, phrases=ANSWERS, patience=1):
    events = Listener(english, lambda _: phrases, patience).listen([*parts, silence(1)])
    return [decide(event.reply, AT_A_GUESS) for event in events if isinstance(event, Hearing)]


def meanings(*arguments, **options):
    return [
        reply.meaning
        for reply, verdict in decisions(*arguments, **options)
        if verdict is Verdict.ACT
    ]


def hear(recogniser, each, samples):
    return Listener(recogniser, lambda _: each.grammar).first_decision([samples.astype(np.float32)])


def test_a_number_is_weighed_against_its_neighbours_but_not_against_two_figures():
    near = _neighbours(("thirty", "eight"), ANSWERS)
    assert {("thirty", "eight"), ("forty", "eight"), ("thirty", "six")} <= set(near)
    assert ("three", "eight") not in near


# These alone may be asked about: a reply with its own meaning, and anything else with any.
DOUBTFUL = {
    "best": ("john-not", "john-banana", "cori-hello", "cori-warmer", "cori-undo"),
    "basic": (
        *("john-not", "john-banana", "cori-undo", "cori-no", "cori-ready"),
        *("john-between-five-and-fifty", "john-no-thats-a-bit-too-big"),
        *("john-its-under-sixty", "cori-its-forty-two"),
    ),
}
# Another number fits each of these better. The game must doubt it, and so never act on it.
INDISTINCT = {
    "best": ("cori-thirteen", "cori-thirty"),
    "basic": ("cori-thirteen", "cori-thirty", "cori-between-five-and-fifty"),
}


@pytest.mark.parametrize("each", clips.read(CLIPS), ids=lambda each: each.file.stem)
def test_each_reply_is_acted_on_rightly_and_nothing_else_is(english, level, each):
    decision = hear(english, each, each.samples())
    if each.file.stem in INDISTINCT[level]:
        assert each.outcome(decision) != "wrong"
    elif each.file.stem in DOUBTFUL[level] and each.outcome(decision) == "asked":
        assert each.expect == "none" or each.is_meant(decision.reply)
    else:
        assert each.outcome(decision) == ("ignored" if each.expect == "none" else "right")


def answers_when(condition, english):
    """Return each clip of an answer, with the decision on it in this condition."""
    change, rng = conditions.CONDITIONS[condition], np.random.default_rng(0)
    answers = [c for c in clips.read(CLIPS) if (c.set, c.asking) == ("replies", "answer")]
    return [(each, hear(english, each, change(each.samples(), rng))) for each in answers]


def wrongly_acted_on(heard):
    return [each.file.stem for each, decision in heard if each.outcome(decision) == "wrong"]


@pytest.mark.parametrize("condition", conditions.CONDITIONS)
@pytest.mark.slow
def test_in_other_microphones_and_rooms_best_acts_on_four_answers_in_five_and_none_wrongly(
    model_folder, condition
):
    heard = answers_when(condition, recogniser("best"))
    assert wrongly_acted_on(heard) == []
    assert np.mean([each.outcome(decision) == "right" for each, decision in heard]) > 0.8


@pytest.mark.parametrize("condition", ["quiet", "narrow_band", "reverberant", "slow"])
@pytest.mark.slow
def test_there_basic_asks_more_but_has_the_meaning_of_three_in_four_and_acts_on_none_wrongly(
    basic, condition
):
    heard = answers_when(condition, basic)
    assert wrongly_acted_on(heard) == []
    assert np.mean([each.is_meant(decision.reply) for each, decision in heard]) > 0.75


@pytest.mark.parametrize("condition", ["clipped", "childlike"])
@pytest.mark.slow
def test_where_basic_hears_poorly_it_still_never_acts_on_the_opposite_or_a_false_yes(
    basic, condition
):
    heard = answers_when(condition, basic)
    acted = {(c.expect, d.reply.meaning.value) for c, d in heard if d.verdict is Verdict.ACT}
    assert {("higher", "higher"), ("lower", "lower"), ("yes", "yes")} <= acted
    assert acted.isdisjoint({("higher", "lower"), ("lower", "higher")})
    assert {said for said, taken in acted if taken == "yes"} == {"yes"}


def test_clatter_hum_and_silence_are_not_answers(basic):
    rng = np.random.default_rng(0)
    clatter = np.tile(rng.normal(0, 0.3, 6000) * np.exp(-np.arange(6000) / 500), 6)
    hum = 0.3 * np.sin(np.arange(2 * RATE) * 0.05)
    for noise in (clatter, hum, rng.normal(0, 0.1, 5 * RATE), silence(2), silence(0)):
        assert all(
            reply.verdict is Verdict.IGNORE for reply in decisions(basic, noise.astype(np.float32))
        )


def test_a_pause_inside_an_answer_does_not_end_the_turn(english):
    assert len(decisions(english, *(parts := (sound("no"), silence(0.2), sound("higher"))))) == 1
    assert meanings(english, *parts) == [Meaning.HIGHER]


@pytest.mark.parametrize("gap", [0, 0.1, 0.3])
@pytest.mark.parametrize("word", ["right", "higher"])
def test_a_not_before_a_pause_is_never_passed_over(english, word, gap):
    heard = decisions(english, sound("not")[:-1600], silence(gap), sound(word)[1600:])
    assert heard
    assert not [r for r in heard if r.verdict is Verdict.ACT and r.reply.meaning is not Meaning.NO]


def test_a_word_that_may_open_a_sentence_does_not_end_the_turn(english):
    [(reply, _)] = decisions(english, sound("right"), silence(0.2), sound("too high"))
    assert reply.meaning is Meaning.LOWER


def test_a_second_thought_in_a_recording_takes_the_place_of_the_first(basic):
    def heard(gap):
        parts = sound("higher"), silence(gap), sound("too high")
        return Listener(basic, lambda _: ANSWERS).first_decision(parts).reply.meaning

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
    assert decisions(basic, talk, silence(0.9), sound("yes"))[-1].verdict is Verdict.ASK
    assert decisions(basic, talk, silence(2), sound("yes"))[-1].verdict is Verdict.ACT


def test_patience_lets_a_slow_speaker_finish(basic):
    slowly = sound("no"), silence(2), sound("higher")
    assert meanings(basic, *slowly) == [Meaning.NO, Meaning.HIGHER]
    assert meanings(basic, *slowly, patience=5) == [Meaning.HIGHER]


@pytest.mark.parametrize(("gap", "false_starts"), [(0.05, 1), (0.3, 1), (0.3, 2)])
def test_a_stammer_is_one_answer(english, gap, false_starts):
    word = sound("higher")[1600:]
    start = word[:2000] * np.minimum(1, np.linspace(8, 0, 2000, dtype=np.float32))
    stammer = (start, silence(gap)) * false_starts
    assert meanings(english, silence(0.2), *stammer, word) == [Meaning.HIGHER]


def test_a_word_said_twice_in_one_breath_is_one_answer(english):
    word = sound("higher", "cori")
    assert meanings(english, word[:-1600], word[1600:]) == [Meaning.HIGHER]


@pytest.mark.parametrize("said", ["lower", "yes", "not low enough"])
def test_an_answer_is_picked_out_of_talk_that_does_not_stop(english, said):
    room, word = television()[: 8 * RATE].copy(), sound(said)
    room[5 * RATE :][: len(word)] += word
    heard = [r.reply.meaning for r in decisions(english, room) if r.verdict is not Verdict.IGNORE]
    assert heard == [ANSWERS.read(said).meaning]


def test_an_answer_that_was_taken_for_the_talk_does_not_shut_out_the_next_try(basic):
    room, word = np.tile(television(), 2)[: 12 * RATE], sound("lower")
    for second in 0.3, 5, 8:
        room[round(second * RATE) :][: len(word)] += word
    assert meanings(basic, room)[-2:] == [Meaning.LOWER] * 2


@pytest.mark.slow
def test_talk_that_grows_louder_is_still_only_talk(english):
    assert meanings(english, television(), 3 * television(), television()) == []


def test_a_players_own_quick_answers_are_not_taken_for_other_talk(basic):
    answers = [sound("lower"), silence(0.3), sound("you got it"), silence(0.3)] * 5
    assert meanings(basic, *answers) == [Meaning.LOWER, Meaning.YES] * 5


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


def test_basic_loads_nothing_of_whispers_and_no_file_needlessly(home):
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
    # The profile is read once to find the player, and once by the recogniser for their words.
    assert (output.count("cmudict-en-us.dict"), output.count("mine.json")) == (1, 2)


@pytest.mark.parametrize("level", ["basic", "best"])
@pytest.mark.parametrize(
    ("code", "said"), [("de", "Doch"), ("de", "Na ja"), ("de", "Jein"), ("es", "Seis")]
)
def test_a_word_that_only_sounds_like_an_answer_is_not_acted_on(level, code, said):
    phrases = grammar(language := named(code), KINDS["answer"])
    listener = Listener(recogniser(level, language), lambda _: phrases)
    for voice in "m1", "m3", "f2":
        samples = np.pad(espeak(f"{said}.", code, voice), 4000)
        assert listener.first_decision([samples]).verdict is not Verdict.ACT, voice
