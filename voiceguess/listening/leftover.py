"""Telling the player from what is left over once the echo has been subtracted, by its level."""

from dataclasses import dataclass
from enum import Enum, auto

from voiceguess.listening.recent import Recent


@dataclass(frozen=True)
class Levels:
    memory_frames: int = 200  # of echo; subtraction takes about as long to learn a room
    usual_share: float = 0.8  # of those frames are no louder; the rest may be the player's
    stands_out_times: float = 3.0  # the usual level: a sound this loud is not left over
    faintest_level: float = 1e-4  # so that the usual level can rise from none
    echo_share: float = 0.7  # of the sound; if subtraction usually leaves less, there is an echo
    learned_share: float = 0.15  # and if it leaves less than this, level alone can judge
    scrap_share: float = 0.25  # of what is left; the canceller keeps more than this of a player
    word_frames: int = 20  # after a sound that stands out, for the soft parts of the word
    ringing_frames: int = 80  # in which the liveliest living room falls by 60 dB


_LEVELS = Levels()
_SIXTY_DB = 1e-3


class Origin(Enum):
    ROOM = auto()  # the player, or anything else that the game did not say
    ECHO = auto()
    EITHER = auto()  # level cannot tell, so it is left to the echo canceller


class ResidualEcho:
    """Follows how loud the leftover usually is while the game speaks, and as the room rings on."""

    def __init__(self) -> None:
        self._heard, self._left = Recent(_LEVELS.memory_frames), Recent(_LEVELS.memory_frames)
        self._word_frames = 0  # still to come

    def judge(
        self, heard: float, left: float, cancelled: float, frames_since_echo: int, amid_talk: bool
    ) -> Origin:
        """What a frame holds, from its level as heard, after subtraction, and after cancelling.

        `frames_since_echo` is not above zero while the game's voice is still arriving.
        """
        learning = len(self._left) < _LEVELS.memory_frames
        if frames_since_echo <= 0:
            # An answer over one question must not raise the bar for the answer to the next.
            most = _LEVELS.stands_out_times * self._left.quantile(_LEVELS.usual_share)
            self._heard.add(heard)
            self._left.add(left if learning else min(left, most + _LEVELS.faintest_level))
        usual = self._left.quantile(_LEVELS.usual_share)
        # A microphone that gives zeros has heard no echo, so none has been subtracted.
        share = (usual + 1e-9) / (self._heard.quantile(_LEVELS.usual_share) + 1e-9)
        expected = usual * _SIXTY_DB ** (max(0, frames_since_echo) / _LEVELS.ringing_frames)
        stands_out = not learning and left > _LEVELS.stands_out_times * expected
        self._word_frames = _LEVELS.word_frames if stands_out else self._word_frames - 1
        if self._word_frames > 0:
            return Origin.ROOM
        if share > _LEVELS.echo_share and not learning:
            return Origin.EITHER
        if amid_talk and not learning:  # it must be let through, or the listener loses track of it
            return Origin.ROOM
        doubtful = left > expected and cancelled > _LEVELS.scrap_share * left
        return Origin.EITHER if doubtful and share > _LEVELS.learned_share else Origin.ECHO
