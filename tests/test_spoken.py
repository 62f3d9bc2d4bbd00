"""Whole spoken games in a simulated room: the real runtime, listener and recognisers."""

import re
import threading

import numpy as np
import pytest

from bench.conditions import convolve, room_response
from bench.make_clips import espeak
from bench.room import play_aloud
from tests.helpers import Chat, ClipVoice, clip, sound, television
from tests.test_taught import HUMS, hum, teach
from voiceguess.devices.samples import silence
from voiceguess.language.intents import Meaning
from voiceguess.language.record import named
from voiceguess.listening.echo import EchoGuard
from voiceguess.problems import AudioProblem
from voiceguess.recognition import calibration
from voiceguess.recognition.speech import SpeechRecogniser
from voiceguess.storage import profiles
from voiceguess.turns.signals import Pressed

VOICE = {word: clip(word) for word in ("ready", "higher", "lower", "yes", "no")}
ECHO = np.append(silence(0.1), np.float32(0.5))


def ringing(seconds, seed):
    response = room_response(np.random.default_rng(seed), seconds, strength=1.5)
    return response / np.linalg.norm(response)


def far(samples):
    return convolve(samples, ringing(0.5, seed=1)) / 2


ROOMS = {
    "quiet": {},
    "echo": {"echo": ECHO},
    "far": {"echo": np.append(silence(0.1), ringing(0.5, seed=2) / 2)},
    "television": {"background": television()},
}


def slow(value):
    return pytest.param(value, marks=pytest.mark.slow)


def voice_in(room):
    return {word: far(sound(word)) for word in VOICE} if room == "far" else VOICE


def understood(room):
    return [event["meaning"] for event in room.events("heard") if event["meaning"]]


def at_first_guess(room, *flags):
    room.start(*flags).type("ready")
    room.until("prompt", where=lambda event: "guess" in event)
    return room


@pytest.mark.parametrize("place", ["quiet", slow("echo"), slow("far"), slow("television")])
def test_a_whole_game_with_no_keyboard(simulated, level, place):
    room = simulated(newcomer=(level, place) == ("best", "far"), **ROOMS[place])
    room.start("--max", "7", "--hearing", level, keyboard=False)
    result = play_aloud(room, room, 5, voice_in(place))
    assert (result["outcome"], result["number"], result["guesses"]) == ("won", "5", 3)
    asked = [event["guess"] for event in room.events("prompt") if "guess" in event]
    assert list(dict.fromkeys(asked)) == list("465")
    assert len(asked) <= 3 + (place == "far")
    room.until("listening")
    room.say(VOICE["no"])
    room.wait(5)
    assert room.status == 0


@pytest.mark.slow
def test_a_game_in_sentences(simulated, level):
    room = at_first_guess(simulated(), "--hearing", level, "--max", "200")
    sentences = ["it's under sixty", "not higher", "not low enough", "higher, no wait, lower"]
    sentences.append("yeah, you found it")
    while not room.events("result"):
        room.until("listening")
        room.wait(0.5)
        confirming = room.events("prompt")[-1].get("about") == "heard"
        room.say(np.append(sound("yes" if confirming else sentences.pop(0)), silence(1)))
    guesses = [event["guess"] for event in room.events("prompt") if "guess" in event]
    assert guesses == "100 30 30 15 22 7".split()  # the second thought comes over "Is it 22?"
    assert (room.events("result")[0]["number"], room.events("result")[0]["guesses"]) == ("7", 4)


@pytest.mark.slow
def test_the_television_alone_never_answers_and_enter_is_offered_once(simulated, level):
    room = at_first_guess(simulated(background=television(1)), "--hearing", level)
    room.wait(60)
    assert understood(room) == ["ready"]  # the typed one
    assert ["press Enter" in event["text"] for event in room.events("warning")] == [True]


@pytest.mark.slow
def test_enter_lets_in_a_voice_that_is_hardly_above_the_talk(simulated):
    room = at_first_guess(simulated(background=television(0.5)))
    room.until("warning")
    room.until("listening")
    room.type("")
    room.until("listening")
    room.say(VOICE["lower"])
    assert room.until("heard", where=lambda event: event["meaning"])["meaning"] == "lower"


@pytest.mark.slow
def test_a_game_is_the_same_every_time(simulated, tmp_path, monkeypatch):
    def game(home):
        monkeypatch.setenv("VOICEGUESS_HOME", str(tmp_path / home))
        room = simulated(echo=ECHO, loaded=None).start("--max", "3")
        play_aloud(room, room, 3, VOICE, cue="interruptible")
        return room.seen, room.sounding

    assert game("one") == game("other")


@pytest.mark.parametrize("place", ["quiet", "echo", "far"])
def test_an_answer_can_interrupt(simulated, level, place):
    room = simulated(**ROOMS[place]).start("--hearing", level)
    room.until("listening")
    room.type("ready")
    room.until("interruptible")
    began = room.now
    room.play(VOICE["lower"])
    heard = room.until("heard", "listening")
    assert (heard["verdict"], heard["meaning"]) == ("sure", "lower")
    assert not [moment for moment in room.sounding if began + 0.35 < moment < heard["at"]]


@pytest.mark.slow
@pytest.mark.parametrize("slip", [-90, -5, 5, 12, 400])
def test_an_answer_over_the_first_question_is_heard_though_the_card_has_just_hiccuped(
    simulated, slip
):
    room = simulated(newcomer=True, **ROOMS["far"]).start()
    room.until("interruptible")
    room.set_echo(np.roll(ROOMS["far"]["echo"], slip))
    room.wait(0.1)
    room.say(far(sound("ready")))
    assert room.until("heard", seconds=1)["meaning"] == "ready"


def test_a_word_that_began_while_the_game_was_not_listening_is_only_asked_about(simulated):
    def verdict(early):
        room = at_first_guess(simulated(), "--no-interrupt", "--terse")
        room.until("listening")
        room.wait(0.9 - early)
        room.say(np.concatenate([sound("not")[1600:-1600], sound("right")[1600:], silence(1)]))
        return [(e["verdict"], e["meaning"]) for e in room.events("heard")[1:]]

    assert verdict(early=0) == [("sure", "no")]
    assert verdict(early=0.9) == [("unsure", "yes")]


def test_a_microphone_that_gives_zeros_between_words_hears_the_very_first_answer(simulated):
    room = at_first_guess(simulated(hiss=0), "--terse", "--speed", "2")
    room.until("listening")
    room.say(VOICE["higher"])
    assert room.until("heard", seconds=1)["meaning"] == "higher"


@pytest.mark.slow
def test_a_far_player_can_answer_over_the_game_in_a_ringing_room(simulated, model_folder):
    """WebRTC's canceller, left to judge alone, hides half of these answers."""
    room = simulated(newcomer=True, **ROOMS["far"]).start("--hearing", "best", "--max", "1e4")
    room.until("interruptible")
    room.say(far(sound("ready")))
    assert room.until("heard")["meaning"] == "ready"
    for said, meaning in [("too high", "lower"), ("lower", "lower"), ("higher", "higher")] * 2:
        room.until("interruptible")
        room.type("help")  # a long line to talk over
        room.until("heard")
        room.wait(1)
        room.say(0.7 * far(sound(said)))
        heard = room.until("heard", seconds=1)
        assert heard["meaning"] == meaning
        if heard["verdict"] == "unsure":
            room.type("yes")


@pytest.mark.parametrize("place", ["echo", slow("far")])
def test_the_games_own_echo_is_never_taken_for_a_voice(simulated, place):
    room = simulated(newcomer=True, **ROOMS[place]).start()
    room.until("listening")
    room.type("help")
    room.until("listening")
    room.wait(2)
    assert [event["meaning"] for event in room.events("heard")] == ["help"]  # the typed one


@pytest.mark.slow
def test_a_player_is_heard_over_the_question_once_the_television_is_known(simulated, level):
    room = simulated(echo=ECHO, background=television()).start("--max", "7", "--hearing", level)
    room.until("listening")
    room.wait(5)
    room.type("ready")
    result = play_aloud(room, room, 5, VOICE, cue="interruptible")
    assert result["number"] == "5"
    assert [event["guess"] for event in room.events("prompt") if "guess" in event] == list("465")


def test_an_utterance_is_heard_against_the_question_at_which_it_began(simulated, monkeypatch):
    grammars, recognise = [], SpeechRecogniser.recognise
    monkeypatch.setattr(
        SpeechRecogniser, "recognise", lambda *a: grammars.append(a[2]) or recognise(*a)
    )
    room = simulated().start()
    room.until("listening")
    room.play(VOICE["ready"])
    room.wait(0.3)
    room.type("ready")
    room.wait(2)
    assert {grammar.topics[0] for grammar in grammars} == {"ready"}
    assert understood(room) == ["ready"]  # the typed one


def test_echo_is_cancelled_while_recognition_is_stuck_and_lost_sound_is_owned_up_to(
    simulated, monkeypatch
):
    free, cleaned = threading.Event(), []
    recognise, clean = SpeechRecogniser.recognise, EchoGuard.clean
    monkeypatch.setattr(SpeechRecogniser, "recognise", lambda *a: free.wait(60) and recognise(*a))
    monkeypatch.setattr(EchoGuard, "clean", lambda *a, **k: cleaned.append(1) or clean(*a, **k))
    room = at_first_guess(simulated(), "--patience", "3", "--no-interrupt")
    room.until("listening")
    room.wait(0.5)
    room.busy, before, since = {"listener"}, len(cleaned), room.now
    room.say(np.append(sound("higher"), silence(5)))
    assert len(cleaned) - before == round(50 * (room.now - since))
    assert not room.events("warning")
    room.wait(8)
    assert ["missed some sound" in event["text"] for event in room.events("warning")] == [True]
    free.set()
    room.busy = set()
    assert room.until("heard")["meaning"] == "higher"
    room.until("listening")
    room.wait(0.5)
    room.say(VOICE["lower"])
    assert room.until("heard")["meaning"] == "lower"


def test_the_card_is_hurried_only_while_someone_speaks(simulated):
    room = simulated().start()
    room.until("listening")
    seen = [room.card.hurried]
    room.play(VOICE["ready"])
    for seconds in (0.35, 2):
        room.wait(seconds)
        seen.append(room.card.hurried)
    assert seen == [False, True, False]


def test_no_time_is_spent_recognising_the_games_own_echo(simulated, monkeypatch):
    recognised, recognise = [], SpeechRecogniser.recognise
    monkeypatch.setattr(
        SpeechRecogniser, "recognise", lambda *a: recognised.append(1) or recognise(*a)
    )
    leaked, is_own = [], EchoGuard.is_own_voice
    monkeypatch.setattr(EchoGuard, "is_own_voice", lambda *a: leaked.append(1) or is_own(*a))
    simulated(echo=np.append(silence(0.8), np.float32(0.5))).start().until("listening")
    assert leaked  # this echo is too late to cancel
    assert not recognised


def test_a_thread_that_dies_ends_the_game_with_a_message(simulated, monkeypatch):
    monkeypatch.setattr(SpeechRecogniser, "recognise", lambda *_: 1 / 0)
    room = simulated().start()
    room.until("listening")
    room.say(np.append(sound("ready"), silence(1)))
    assert "listener thread failed with ZeroDivisionError" in str(room.status)
    assert "--log" in str(room.status)


def test_a_microphone_that_gives_only_zeros_is_noticed_once_and_may_come_back(simulated):
    room = simulated().start("--output", "text")
    room.until("listening")
    room.muted = True
    room.wait(11)
    assert ["nothing but silence" in event["text"] for event in room.events("warning")] == [True]
    room.muted = False
    room.say(VOICE["ready"])
    assert room.until("heard")["meaning"] == "ready"


def test_without_a_speech_engine_it_says_so_once_and_still_listens(simulated):
    class Broken(ClipVoice):
        def render(self, text, speed):
            raise AudioProblem("No engine.")

    room = simulated(voice=Broken).start("--max", "1")
    assert play_aloud(room, room, 1, VOICE)["outcome"] == "won"
    assert [e["text"] for e in room.events("warning")] == ["No engine. The game goes on in text."]


def test_push_to_talk_ignores_the_room_until_enter(simulated):
    room = at_first_guess(simulated(), "--screen-reader")
    room.say(np.append(sound("lower"), silence(1)))  # as the screen reader might
    room.type("")
    room.until("listening")
    room.say(np.append(sound("higher"), silence(1)))
    assert understood(room) == ["ready", "higher"]


def test_a_hum_is_a_switch(simulated, tmp_path):
    room = simulated().start("--switch", "sound", "--pace", "30", keyboard=False)
    room.until("say", where=lambda event: event.get("offer"))
    room.until_quiet()
    room.say(hum(tmp_path / "hum.wav", HUMS["yes"], 0))
    assert understood(room) == ["ready"]


def test_a_switch_player_finds_the_hardest_number_with_one_press_a_guess(simulated):
    seed = next(
        s for s in range(99) if Chat(you_guess=True, seed=s).types("r").game.by_halving == 7
    )
    room = simulated().start(
        "--input", "switch", "--you-guess", "--max", "100", "--seed", str(seed)
    )
    for _ in range(8):
        room.until("say", where=lambda event: event.get("offer"))
        room.until_quiet()
        room.inbox.put(Pressed())
    assert room.until("result")["guesses"] == 7


def converse(room, reply):
    """Make the sound that `reply` gives for each line that asks for one. Returns every line."""
    answered = 0
    while room.status is None:
        room.wait(0.1)
        assert room.now < 200
        for event in room.events("line")[answered:]:
            answered += 1
            if (file := reply(event["text"])) is not None:
                room.until_quiet()
                room.say(file)
    return "\n".join(event["text"] for event in room.events("line"))


@pytest.mark.parametrize("late_ms", [100, 230])
def test_check_reports_levels_echo_and_words(simulated, late_ms):
    asked = {"Please say higher.": VOICE["higher"], "Please say yes.": VOICE["yes"]}
    room = simulated(echo=np.append(silence(late_ms / 1000), np.float32(0.5))).start("check")
    output = converse(room, asked.get)
    assert room.status == 0, output
    assert "Warning" not in output
    measured = re.search(r"(\d+) ms late, and is cancelled", output)
    assert int(measured[1]) == pytest.approx(late_ms, abs=2)
    for words in ("level [", "noise is at -80 dB", "Your voice"):
        assert words in output
    for word in ("higher", "yes"):
        assert f'OK: Asked for "{word}", I heard "{word}".' in output


def test_check_gives_up_on_a_silent_microphone(simulated):
    room = simulated(hiss=0).start("check")
    output = converse(room, lambda _: None)
    assert "Problem: The microphone gives nothing but silence." in output
    assert "noise is at" not in output
    assert room.status == 1


@pytest.mark.parametrize(
    ("trouble", "warning"),
    [("talk", "other talk"), ("far", "the room rings"), ("clipped", "is clipping")],
)
def test_check_names_what_it_finds(simulated, trouble, warning):
    def reply(line):
        if line.startswith("Please say"):
            word = sound(line.split()[-1].strip("."))
            return {"talk": word, "far": far(word), "clipped": (8 * word).clip(-0.3, 0.3)}[trouble]

    room = simulated(background=television() if trouble == "talk" else None).start("check")
    warnings = [line for line in converse(room, reply).splitlines() if line.startswith("Warning")]
    assert [warning in line for line in warnings if "Asked for" not in line] == [True]


def test_teach_asks_aloud_and_tries_the_result(simulated, tmp_path):
    takes = (hum(tmp_path / f"{take}.wav", HUMS["higher"], take) for take in range(6))

    def reply(line):
        return next(takes) if line.startswith(("Make", "Again", "Once", "Say your")) else None

    room = simulated(echo=ECHO).start("teach", "--profile", "mine", "--word", "higher")
    assert "I heard higher." in converse(room, reply)
    assert room.status == 0
    assert len(profiles.read("mine").words[Meaning.HIGHER]) == 5


def test_teach_asks_for_more_of_two_words_that_are_too_alike(simulated, tmp_path):
    takes = (hum(tmp_path / f"{take}.wav", HUMS["yes"], 50 + take) for take in range(18))

    def reply(line):
        return next(takes) if line.startswith(("Make", "Again", "Once", "Say your")) else None

    words = "--word", "yes", "--word", "no"
    output = converse(simulated().start("teach", "--profile", "mine", *words), reply)
    assert "Your yes and your no sound too alike to me. Please give me 3 more of each" in output
    assert "choose another sound" in output  # they were, after all, the same sound
    assert [len(examples) for examples in profiles.read("mine").words.values()] == [8, 8]


@pytest.mark.parametrize(("answer", "examples"), [("yes", 6), ("no", 5)])
def test_a_profile_keeps_a_confirmed_sound_if_the_player_agrees(
    simulated, tmp_path, monkeypatch, answer, examples
):
    def doubtful(hypotheses):
        return [0.4 * (each.words == ("higher",)) for each in hypotheses]

    teach(tmp_path / "examples", HUMS)
    monkeypatch.setattr(calibration, "probabilities", lambda opinion: doubtful(opinion.hypotheses))
    room = at_first_guess(simulated(), "--profile", "mine")
    room.until("listening")
    room.wait(0.5)
    room.say(hum(tmp_path / "doubtful.wav", HUMS["higher"], 99))
    assert room.until("prompt")["about"] == "heard"
    for line in ("yes", "end", answer):
        room.type(line)
    assert room.events("prompt")[-1]["about"] == "keep"
    assert len(profiles.read("mine").words[Meaning.HIGHER]) == examples


def test_a_change_of_player_in_the_terminal_brings_their_taught_words(simulated, tmp_path):
    teach(tmp_path / "examples", HUMS)
    room = simulated().start("--max", "100")
    room.until("listening")
    room.type("I'm mine")
    room.until("listening")
    assert room.events("say")[-1]["text"] == "Hello, mine!"
    for word in "yes", "higher":
        room.wait(0.5)
        room.say(hum(tmp_path / f"{word}.wav", HUMS[word], 99))
        prompt = room.until("prompt")
        room.until("listening")
    assert prompt["guess"] == "75"


def by_espeak(words, code):
    return np.pad(espeak(f"{words}.", code, "m3"), 1600)


def in_language(code):
    """A player with one of espeak's voices, who says a child's label for each answer.

    Its "höher" is not understood: see docs/benchmarks.md.
    """
    labels = named(code).table("label") | named(code).table("kids.label")
    return {key: by_espeak(labels[key], code) for key in VOICE}


@pytest.mark.parametrize("code", ["es", slow("de"), slow("fr")])
def test_a_whole_game_in_another_language(simulated, model_folder, code):
    room = simulated().start("--max", "7", "--language", code, "--hearing", "best", keyboard=False)
    result = play_aloud(room, room, 5, in_language(code))
    assert (result["outcome"], result["number"], result["guesses"]) == ("won", "5", 3)


def test_check_and_teach_speak_the_language(simulated, model_folder, tmp_path):
    spanish = named("es")

    def says(key, word):
        label = spanish.lines[f"label.{word}"]
        return spanish.lines[key].format(word=label, words=label)

    words = {"higher": "más alto", "yes": "sí"}
    asked = {says("check.say_word", key): by_espeak(text, "es") for key, text in words.items()}
    room = simulated().start("check", "--language", "es", "--hearing", "best")
    output = converse(room, asked.get)
    assert says("check.heard", "higher") in output
    assert output.endswith(spanish.lines["check.works"])

    takes = (hum(tmp_path / f"{take}.wav", HUMS["higher"], take) for take in range(6))
    asking = [says(f"teach.{key}", "higher") for key in ("first", "again", "last", "say_yours")]
    room = simulated().start("teach", "--language", "es", "--profile", "mine", "--word", "mas alto")
    output = converse(room, lambda line: next(takes) if line in asking else None)
    assert says("teach.recognised", "higher") in output
    assert output.endswith("--profile mine --language es")
