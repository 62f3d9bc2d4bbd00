"""This is the obvious voice loop, to compare with: a tuned listen(), then pyttsx3 on demand."""

import gc
import json
import os
import sys
import tempfile

import pocketsphinx
import pyttsx3
import sounddevice
import soundfile
import speech_recognition as sr

from voiceguess.language.grammar import KINDS, Grammar, grammar
from voiceguess.language.record import ENGLISH
from voiceguess.language.words import words_of


class Microphone(sr.AudioSource):
    SAMPLE_RATE, SAMPLE_WIDTH, CHUNK = 16_000, 2, 1024

    def __init__(self, device: sounddevice.RawInputStream) -> None:
        self.stream, self._device = self, device

    def read(self, size: int) -> bytes:
        return bytes(self._device.read(size)[0])


def plain_decoder(answers: Grammar) -> pocketsphinx.Decoder:
    """Return a decoder that listens for the short replies, and for nothing else."""
    choices = " | ".join(map(" ".join, answers.short_replies))
    decoder = pocketsphinx.Decoder(lm=None, loglevel="FATAL")
    decoder.add_jsgf_string("reply", f"#JSGF V1.0;\ngrammar reply;\npublic <reply> = {choices};\n")
    decoder.activate_search("reply")
    return decoder


def recognise(decoder: pocketsphinx.Decoder, pcm: bytes) -> str:
    decoder.start_utt()
    decoder.process_raw(pcm, full_utt=True)
    decoder.end_utt()
    return decoder.hyp().hypstr if decoder.hyp() else ""


def speak(text: str) -> None:
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        gc.collect()  # A reused engine can hang, and a stale one unhooks its successor.
        engine = pyttsx3.Engine()
        engine.save_to_file(text, file.name)
        engine.startLoop()  # With espeak, runAndWait() returns before the file is written.
        sounddevice.play(*soundfile.read(file.name), blocking=True)


def main() -> None:
    events, sys.stdout = sys.stdout, open(os.devnull, "w")  # noqa: SIM115  pyttsx3 prints
    answers = grammar(ENGLISH, KINDS["answer"])
    speak("Think of a number.")
    decoder = plain_decoder(answers)
    recognise(decoder, bytes(32_000))  # This keeps loading out of the timings.
    # With its defaults, listen() misses most short words.
    listener = sr.Recognizer()
    listener.dynamic_energy_threshold, listener.phrase_threshold = False, 0.1
    while True:
        with sounddevice.RawInputStream(16_000, channels=1, dtype="int16") as device:
            print(json.dumps({"event": "listening"}), file=events, flush=True)
            audio = listener.listen(Microphone(device))
        reply = answers.understand(words_of(ENGLISH, recognise(decoder, audio.get_raw_data())))
        speak(f"OK, {reply.words}. Is it fifty?")


if __name__ == "__main__":
    main()
