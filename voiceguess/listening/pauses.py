"""How long a pause must be to end the player's turn."""

from dataclasses import dataclass

from voiceguess.engine.game import CLEARLY_HEARD
from voiceguess.language.grammar import Grammar
from voiceguess.language.replies import Verdict
from voiceguess.listening.utterance import Hearing


@dataclass(frozen=True)
class Pauses:
    """All but the last three stretch with the player's patience."""

    short_secs: float = 0.09  # just longer than the stop inside a word
    middling_secs: float = 0.28  # a sentence, or a less clear answer, may yet be corrected
    long_secs: float = 0.6  # the gap in "no ... higher"
    longest_reply_secs: float = 4.0  # no reply takes longer
    false_start_secs: float = 0.5  # a sound this short may be a cough or a stammer
    second_thought_secs: float = 1.5  # by then the game has named its next guess
    stumbling_secs: float = 1.8  # a word and its false starts take no longer; a sentence does
    phrase_secs: float = 1.1  # this much voice is several words
    chat_secs: float = 1.5  # anything longer that means nothing was not meant for us
    longest_ever_secs: float = 12.0  # bounds the work of recognition, whatever the patience
    fragment_secs: float = 0.12  # too short for a word, so more may follow
    short_words: int = 3  # a reply of more is a sentence, and may have another clause


PAUSES = Pauses()


def wait_after(hearing: Hearing, grammar: Grammar) -> float:
    reply, utterance = hearing.reply, hearing.utterance
    unfinished = utterance.seconds < PAUSES.fragment_secs or reply.verdict is not Verdict.SURE
    if unfinished or grammar.could_go_on(reply):
        return PAUSES.long_secs
    clear = reply.confidence >= CLEARLY_HEARD and len(reply.words.split()) <= PAUSES.short_words
    return PAUSES.short_secs if clear else PAUSES.middling_secs
