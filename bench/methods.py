"""bench/hearing.py compares these ways of hearing. Each gives a reply, and its time."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from voiceguess.devices.samples import RATE, Samples
from voiceguess.language.grammar import Grammar
from voiceguess.language.record import ENGLISH, Language
from voiceguess.language.replies import Reply
from voiceguess.language.words import words_of
from voiceguess.models import WHISPER
from voiceguess.problems import FileProblem

LEVELS = ("basic", "best")
Method = Callable[[Samples, Grammar], tuple[Reply, float | None]]


def level(name: str, language: Language) -> Method:
    """Return one of our levels. Only recognition is timed, as detection runs as sound arrives."""
    from voiceguess.listening.utterance import Utterance
    from voiceguess.recognition.listener import Listener
    from voiceguess.recognition.recogniser import ScoredWords

    ours, times = recogniser_for(name, language), []
    untimed = ours.recognise

    def recognise(utterance: Utterance, grammar: Grammar) -> ScoredWords:
        start = time.perf_counter()
        reply = untimed(utterance, grammar)
        times.append(time.perf_counter() - start)
        return reply

    ours.recognise = recognise

    def hear(samples: Samples, grammar: Grammar) -> tuple[Reply, float | None]:
        ours.prepare(grammar)
        times.clear()
        reply = Listener(ours, lambda _: grammar).first_reply([samples])
        return reply, times[-1] if times else None

    return hear


def recogniser_for(
    name: str, language: Language = ENGLISH, tuning: Any = None, networks: Any = None
) -> Any:
    """Return the recogniser for a level, with the shipped parameters unless others are given."""
    from voiceguess.recognition.lexicon import Lexicon
    from voiceguess.recognition.speech import SpeechRecogniser

    if name == "basic":
        return SpeechRecogniser(Lexicon(language), networks=networks)
    from voiceguess.recognition.whisper.scoring import WhisperScorer

    lexicon = Lexicon(language)
    return SpeechRecogniser(lexicon, WhisperScorer(whisper_folder(), lexicon, tuning), networks)


def whisper_folder() -> Path:
    if not (folder := WHISPER.find()):
        raise FileProblem("Whisper has not been downloaded. Run `voiceguess download` first.")
    return folder


def plain_grammar() -> Method:
    """Return a method that gives JSGF to one pocketsphinx decoder, and believes its answer."""
    import pocketsphinx

    decoders: dict[Grammar, pocketsphinx.Decoder] = {}

    def hear(samples: Samples, grammar: Grammar) -> tuple[Reply, float]:
        if grammar not in decoders:
            decoders[grammar] = pocketsphinx.Decoder(lm=None, loglevel="FATAL")
            decoders[grammar].add_jsgf_string("reply", as_jsgf(grammar))
            decoders[grammar].activate_search("reply")
        decoder, start = decoders[grammar], time.perf_counter()
        decoder.start_utt()
        decoder.process_raw(_pcm(samples), full_utt=True)
        decoder.end_utt()
        text = decoder.hyp().hypstr if decoder.hyp() else ""
        return grammar.understand(words_of(ENGLISH, text)), time.perf_counter() - start

    return hear


def recognize_sphinx() -> Method:
    import speech_recognition as sr

    def hear(samples: Samples, grammar: Grammar) -> tuple[Reply, float]:
        # It leaves a file beside the grammar, and fails if it finds one there.
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "reply.gram").write_text(as_jsgf(grammar))
            audio, start = sr.AudioData(_pcm(samples), RATE, 2), time.perf_counter()
            try:
                text = sr.Recognizer().recognize_sphinx(audio, grammar=f"{folder}/reply.gram")
            except sr.UnknownValueError:
                text = ""
            return grammar.understand(words_of(ENGLISH, text)), time.perf_counter() - start

    return hear


def whisper_transcription() -> Method:
    import torch
    import transformers

    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    source = {"pretrained_model_name_or_path": WHISPER.repository, "revision": WHISPER.revision}
    processor = transformers.WhisperProcessor.from_pretrained(**source)
    network = transformers.WhisperForConditionalGeneration.from_pretrained(**source)

    def hear(samples: Samples, grammar: Grammar) -> tuple[Reply, float]:
        start = time.perf_counter()
        features = processor(samples, sampling_rate=RATE, return_tensors="pt").input_features
        tokens = network.generate(features, language="en", task="transcribe", max_new_tokens=24)
        text = processor.batch_decode(tokens, skip_special_tokens=True)[0]
        return grammar.understand(words_of(ENGLISH, text)), time.perf_counter() - start

    return hear


def as_jsgf(grammar: Grammar) -> str:
    """Return JSGF for the listed phrases, and for numbers to 9,999 where one is asked for."""
    choices = [" ".join(phrase) for phrase in grammar.short_replies]
    if grammar.takes_numbers:
        choices.append("<hundreds> | <digit> thousand [[and] <hundreds>]")
    kinds = ("digit", "teen", "tens")
    helpers = "".join(f"<{kind}> = {' | '.join(ENGLISH.rules.words_in(kind))};\n" for kind in kinds)
    helpers += "<small> = <digit> | <teen> | <tens> [<digit>];\n"
    helpers += "<hundreds> = <small> | (a | <digit>) hundred [[and] <small>];\n"
    return f"#JSGF V1.0;\ngrammar reply;\npublic <reply> = {' | '.join(choices)};\n{helpers}"


def _pcm(samples: Samples) -> bytes:
    return (samples * 32767).astype(np.int16).tobytes()


METHODS: dict[str, Callable[[Language], Method]] = {
    "basic": partial(level, "basic"),
    "best": partial(level, "best"),
    "plain grammar": lambda _: plain_grammar(),
    "recognize_sphinx": lambda _: recognize_sphinx(),
    "whisper-tiny": lambda _: whisper_transcription(),
}
