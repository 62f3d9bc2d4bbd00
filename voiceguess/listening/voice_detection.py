"""This module finds where there is a voice in a stream of sound.

It has two stages. SpeechRecognition's listen() lets through whatever stands out from the room,
which costs next to nothing, and Silero's detector then tells a voice from clatter.
"""

import warnings
from collections.abc import Iterable, Iterator

import numpy as np

from voiceguess.devices.samples import RATE, RecentLevels, Samples, level, silence, spread
from voiceguess.listening.silero import Silero
from voiceguess.listening.utterance import CHUNK, CHUNK_SECONDS, Chunk

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # It imports aifc and audioop.
    import speech_recognition

_FULL_SCALE = 2**30  # Samples of 32 bits lose nothing of a very quiet microphone.
_EDGE = 320  # The level at an end of the stream is taken over this many samples.


_FAINTEST_LEVEL = 2e-5  # This is under one step of a 16-bit converter.
_ROOM_CHUNKS = 94  # Over three seconds, a reply does not pass for the room's level.
# A sound must be this far above the room's quiet moments. It is low, since the detector
# follows.
_ABOVE_ROOM_TIMES = 1.5
_LOUD_TIMES = 4.0  # A deliberate hum or click is this far above the room's usual level.
_LEAD_IN_SECS = 0.3  # This much is kept from before a sound, for its soft start.
_BETWEEN_SOUNDS_SECS = 0.25  # After this much quiet, the next sound is a new one.
_DETECTOR_PEAK_LEVEL = 0.1  # Silero misses speech that is much quieter than this.
_PEAK_HALVES_SECS = 2.2  # The peak fades slowly, so gaps in a sentence are not raised.
_MOST_GAIN_TIMES = 50.0  # More gain would only raise hiss.


class Source(speech_recognition.AudioSource):  # type: ignore[misc]
    """This serves blocks of any size as an AudioSource, less DC offset, and tracks their level."""

    SAMPLE_RATE, SAMPLE_WIDTH, CHUNK = RATE, 4, CHUNK

    def __init__(self, blocks: Iterable[Samples], gate: speech_recognition.Recognizer) -> None:
        self.stream = self
        self.chunks_read = 0
        self.ended = False
        self.usual_level = 0.0
        self.edges: dict[int, float] = {}  # This has the level at each end of the stream, by chunk.
        self._blocks = iter(blocks)
        self._gate = gate
        self._pending = self._latest = silence(0)
        self._tail = 3 * CHUNK  # This silence follows a recording, which may end on its last sound.
        self._offset: float | None = None
        self._levels = RecentLevels(_ROOM_CHUNKS, zeros=8)

    def read(self, size: int) -> bytes:
        while len(self._pending) < size:
            block = next(self._blocks, None)
            if block is None and self._tail:
                if len(self._latest):
                    self.edges[self.chunks_read + bool(len(self._pending))] = spread(self._latest)
                block, self._tail = np.full(self._tail, self._offset or 0, np.float32), 0
            if block is None:
                self.ended = True
                return b""
            self._pending = np.concatenate([self._pending, block])
            self._latest = block[-_EDGE:] if len(block) else self._latest
        chunk, self._pending = self._pending[:size], self._pending[size:]
        if not self.chunks_read:
            self.edges[1] = spread(chunk[:_EDGE])
        mean = float(chunk.sum()) / size
        jumped = self._offset is None or abs(mean - self._offset) > spread(chunk)
        self._offset = mean if self._offset is None or jumped else 0.9 * self._offset + 0.1 * mean
        chunk = chunk - np.float32(self._offset)

        self._levels.add(level(chunk))
        self.usual_level = self._levels.quantile(0.5)
        # listen() can adapt this itself, but then it rises with a short word and misses it.
        threshold = max(_ABOVE_ROOM_TIMES * self._levels.quantile(0.2), _FAINTEST_LEVEL)
        self._gate.energy_threshold = threshold * _FULL_SCALE
        self.chunks_read += 1
        return np.asarray(chunk.clip(-1.99, 1.99) * _FULL_SCALE, np.int32).tobytes()


def chunks(blocks: Iterable[Samples], longest_pause: float) -> Iterator[Chunk | None]:
    """Yield the stream wherever something sounds, with None after each such stretch."""
    gate = speech_recognition.Recognizer()
    gate.dynamic_energy_threshold = False
    gate.phrase_threshold = 0
    gate.non_speaking_duration = _LEAD_IN_SECS
    gate.pause_threshold = max(longest_pause, _LEAD_IN_SECS)
    source = Source(blocks, gate)
    detector = _Detector()
    while not source.ended:
        detector.reset()
        for audio in gate.listen(source, stream=True):
            samples = np.frombuffer(audio.get_raw_data(), np.int32).astype(np.float32)
            rows = samples.reshape(-1, CHUNK) / _FULL_SCALE
            for behind, row in zip(reversed(range(len(rows))), rows):
                count = source.chunks_read - behind
                end, edge = count * CHUNK_SECONDS, source.edges.get(count, 0.0)
                room = max(source.usual_level, 10 * _FAINTEST_LEVEL)
                is_loud = level(row) > _LOUD_TIMES * room
                yield Chunk(row, end, detector(row, end), is_loud, edge)
        yield None


def sounds(blocks: Iterable[Samples]) -> Iterator[None]:
    """Yield once for each hum, click or other clear sound."""
    last = -_BETWEEN_SOUNDS_SECS
    for chunk in chunks(blocks, _BETWEEN_SOUNDS_SECS):
        if chunk and chunk.loud:
            if chunk.end - last >= _BETWEEN_SOUNDS_SECS:
                yield None
            last = chunk.end


class _Detector:
    """This runs Silero, with its input brought up to a level that it can hear."""

    def __init__(self) -> None:
        self._silero = Silero()
        self._peak = self._last_secs = 0.0

    def reset(self) -> None:
        self._silero.reset()

    def __call__(self, samples: Samples, end_secs: float) -> float:
        # The peak fades through the quiet that the gate holds back, too.
        faded = 0.5 ** (max(0, end_secs - self._last_secs) / _PEAK_HALVES_SECS)
        self._peak = max(faded * self._peak, float(np.abs(samples).max()))
        self._last_secs = end_secs
        gain = min(max(_DETECTOR_PEAK_LEVEL / max(self._peak, 1e-9), 1), _MOST_GAIN_TIMES)
        return self._silero(samples * np.float32(gain))
