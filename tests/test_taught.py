"""The player here has no words at all, only hums of different tunes and timbres."""

from types import SimpleNamespace

import numpy as np
import pytest
import soundfile

from bench.clips import whole
from tests.helpers import clip, events_of
from tests.recognisers import call, recogniser
from voiceguess.cli.teach import from_folder
from voiceguess.devices.samples import RATE
from voiceguess.language.grammar import KINDS, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.record import ENGLISH
from voiceguess.listening.utterance import Utterance
from voiceguess.recognition.listener import Listener
from voiceguess.recognition.taught.matching import TaughtRecogniser, TaughtWords
from voiceguess.storage import profiles, roster
from voiceguess.storage.words import BANDS, extended

ANSWERS = grammar(ENGLISH, KINDS["answer"])
# These say where each hum's resonance starts and ends, in hertz.
HUMS = {"higher": (400, 2500), "lower": (2500, 400), "yes": (700, 700), "no": (1900, 1900)}


def hum(file, glide, seed):
    rng = np.random.default_rng(seed)
    length = round(RATE * rng.uniform(0.4, 0.6))
    resonance = np.geomspace(*glide, length) * rng.uniform(0.95, 1.05)
    pitches = np.arange(1, 30)[:, None] * rng.uniform(120, 135)
    strengths = 0.03 + np.exp(-(np.log(pitches / resonance) ** 2) / 0.05)
    wave = (strengths * np.sin(2 * np.pi * pitches * np.arange(length) / RATE)).sum(axis=0)
    wave = np.pad(wave * np.hanning(length) ** 0.3 / np.abs(wave).max() / 4, 2000)
    file.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(file, wave + rng.normal(0, 1e-4, len(wave)), RATE)
    return file


def write_examples(folder, hums):
    for number, (word, glide) in enumerate(hums.items()):
        for take in range(5):
            hum(folder / word / f"{take}.wav", glide, 10 * number + take)


def teach(folder, hums, *flags):
    write_examples(folder, hums)
    return call("teach", "--profile", "mine", "--from", folder, *flags)


def heard(*files, level="basic"):
    lines = events_of(call("hear", "--json", "--hearing", level, "--profile", "mine", *files))
    return [line["meaning"] if line["verdict"] == "sure" else None for line in lines]


def test_any_sounds_can_be_taught_and_others_are_refused(tmp_path, level):
    assert "too alike" not in teach(tmp_path / "examples", HUMS).stdout
    fresh = [hum(tmp_path / f"{word}.wav", glide, 99) for word, glide in HUMS.items()]
    other = hum(tmp_path / "other.wav", (3500, 1100), 99)
    english = clip("banana"), clip("help", "cori")
    assert heard(*fresh, other, *english, level=level) == [*HUMS, None, None, "help"]


def test_a_taught_sound_needs_no_silence_around_it(tmp_path):
    teach(tmp_path / "examples", HUMS)
    file = hum(tmp_path / "trimmed.wav", HUMS["yes"], 99)
    soundfile.write(file, soundfile.read(file)[0][2000:-2000], RATE)
    assert heard(file) == ["yes"]


def test_a_player_whose_words_are_close_must_come_closer_to_one(tmp_path, model_folder):
    def leeway(folder, hums):
        write_examples(folder, hums)
        return (
            TaughtWords(from_folder(ENGLISH, folder, []), recogniser("best").encoder)
            ._views[1]
            .leeway
        )

    close = {"higher": (700, 700), "lower": (800, 800), "yes": (920, 920), "no": (1050, 1050)}
    assert leeway(tmp_path / "close", close) < leeway(tmp_path / "apart", HUMS) - 1
    assert leeway(tmp_path / "two", {"yes": HUMS["yes"], "no": HUMS["no"]}) == 0


def test_a_profile_that_grows_keeps_its_first_examples_and_its_newest():
    def takes(numbers):
        return [[[float(number)] * BANDS] for number in numbers]

    words = extended(
        {Meaning.YES: takes(range(5))}, [(Meaning.YES, t) for t in takes(range(5, 30))]
    )
    words = extended(words, [(Meaning.NO, takes([0])[0])])  # One example does not make a word.
    assert words == {Meaning.YES: takes([*range(10), *range(20, 30)])}


def clatter(seconds, seed):
    """Return the sound of a running tap, and of crockery."""
    rng, time = np.random.default_rng(seed), np.arange(RATE // 5) / RATE
    sound = rng.normal(0, 0.008, round(seconds * RATE))
    for start in rng.integers(len(sound) - len(time), size=round(3 * seconds)):
        ring = np.sin(2 * np.pi * rng.uniform(1500, 6000, (3, 1)) * time).sum(axis=0)
        sound[start : start + len(time)] += rng.uniform(0.03, 0.12) * ring * np.exp(-60 * time)
    return sound


def amid_clatter(file, seed):
    sound = np.pad(soundfile.read(file)[0], (2 * RATE, RATE // 2))
    soundfile.write(file, sound + clatter(len(sound) / RATE, seed), RATE)
    return file


@pytest.mark.slow
def test_amid_clatter_most_taught_sounds_are_heard_and_nothing_else_is(tmp_path, level):
    teach(tmp_path / "examples", HUMS)
    said = [*HUMS, None] * 3
    noisy = [
        amid_clatter(hum(tmp_path / f"{seed}.wav", HUMS.get(word, (3500, 1100)), 99 + seed), seed)
        for seed, word in enumerate(said)
    ]
    soundfile.write(alone := tmp_path / "alone.wav", clatter(20, 0), RATE)
    acted = [pair for pair in zip([*said, None], heard(*noisy, alone, level=level)) if pair[1]]
    assert all(word == meaning for word, meaning in acted)
    assert len(acted) >= 8


@pytest.mark.parametrize(("voice", "asked"), [(0.1, ["taught"]), (0.9, ["taught", "english"])])
def test_only_a_voice_is_passed_on_to_the_english_recogniser(voice, asked):
    taught = SimpleNamespace(match=lambda *given: "taught")
    english = SimpleNamespace(recognise=lambda *given: ["english"])
    sound = Utterance(clatter(1, 0), began=0, ended=1, seconds=1, voice=voice)
    assert list(TaughtRecogniser(taught, english).recognise(sound, ANSWERS)) == asked


def test_only_a_sound_made_in_quiet_may_be_kept(tmp_path):
    write_examples(tmp_path, HUMS)
    taught = TaughtRecogniser(TaughtWords(from_folder(ENGLISH, tmp_path, [])), recogniser("basic"))
    file = hum(tmp_path / "yes.wav", HUMS["yes"], 99)

    def kept():
        reply, _ = Listener(taught, lambda _: ANSWERS).first_decision([whole(file)])
        return reply.meaning, bool(reply.example)

    assert kept() == (Meaning.YES, True)
    amid_clatter(file, 2)
    assert kept() == (Meaning.YES, False)


def test_the_taught_meaning_beats_the_english_one(tmp_path):
    teach(tmp_path / "hums", {"yes": HUMS["yes"]})
    for speed in (15, 16, 17):
        folder = tmp_path / "words" / "lower"
        folder.mkdir(parents=True, exist_ok=True)
        soundfile.write(folder / f"{speed}.wav", soundfile.read(clip("higher"))[0], speed * 1000)
    done = call("teach", "--profile", "mine", "--from", tmp_path / "words")
    assert "I know your yes, lower." in done.stdout
    assert heard(clip("higher")) == ["lower"]


def test_words_too_alike_are_warned_of_and_one_can_be_redone(tmp_path):
    first = teach(tmp_path / "first", HUMS | {"no": HUMS["yes"]})
    assert "your no and your yes sound too alike" in first.stdout
    before = profiles.read("mine").words
    second = teach(tmp_path / "second", HUMS | {"higher": (300, 300)}, "--word", "no")
    assert second.returncode == 0
    assert "too alike" not in second.stdout
    changed = [
        word.value for word, takes in profiles.read("mine").words.items() if takes != before[word]
    ]
    assert changed == ["no"]


@pytest.mark.parametrize(
    ("folder", "message"), [("higher", "at least 2 recordings"), ("hgiher", "cannot be taught")]
)
def test_a_bad_folder_is_explained_and_saves_nothing(tmp_path, folder, message):
    hum(tmp_path / "examples" / folder / "only.wav", HUMS["yes"], 0)
    assert message in call("teach", "--profile", "mine", "--from", tmp_path / "examples").stderr
    assert roster.keys() == []
