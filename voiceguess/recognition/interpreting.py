"""An interpreter turns the sound of a turn into a reply, with doubts that a recogniser lacks."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from voiceguess.language.grammar import Grammar, grammar
from voiceguess.language.intents import Meaning
from voiceguess.language.replies import SURE, WORTH_ASKING, Channel, Reply, Verdict
from voiceguess.listening.utterance import Gatherer, Utterance, sound_activity, voice_activity
from voiceguess.recognition.recogniser import Recogniser

# These tell a reply from other sounds. All but the first stretch with patience.
FRAGMENT_SECS = 0.12  # Anything shorter is no word, so more may follow.
PHRASE_SECS = 1.1  # This much voice is several words.
CHAT_SECS = 1.5  # Anything longer that means nothing was not meant for the game.
STUMBLING_SECS = 1.8  # A word and its false starts take no longer, but a sentence does.


_CUT_SHARE = 0.2  # A word with this share of its peak at the stream's edge runs into it.
_BROKEN_OFF_SHARE = 0.5  # At this share it was broken off, however complete it seems.
_FALSE_START_SECS = 0.5  # A sound this short may be a cough or a stammer.
_CLINK_CHANCE = 0.6  # A fragment less like a voice than this is not worth recognising.
_MOST_FALSE_STARTS = 3  # More short bursts than this are a sentence.
_STANDS_ALONE_CHANCE = 0.9  # A last word needs this to outweigh all before it.
_NEGATION_CHANCE = 0.02  # Even this chance of a "not" before it is too much.
_FOR_THE_GAME_CHANCE = 0.1  # A long sentence that comes this near gets a "Sorry?".
_PLAINLY_A_VOICE_CHANCE = 0.9  # Below this it may be clatter, and gets no "Sorry?".
_MARGIN = 3000  # Without this many samples of silence, pocketsphinx misses a first word.
# A lost "not" or "don't" turns these round, and a lost figure changes a number.
_REVERSIBLE = (
    *(Meaning.HIGHER, Meaning.LOWER, Meaning.YES, Meaning.READY, Meaning.CONTINUE),
    *(Meaning.NUMBER, Meaning.CLUE, Meaning.QUESTION, Meaning.RANGE),
    *(Meaning.UNDO, Meaning.RESTART, Meaning.GIVE_UP),
)


@dataclass(frozen=True)
class Hearing:
    """This is a reply, with the utterance in which it was heard."""

    reply: Reply
    utterance: Utterance


@dataclass(frozen=True)
class Interpreter:
    """This takes any clear sound for a possible reply, and matches it whole, as for taught words.

    `SpeechInterpreter` adds what holds only for speech.
    """

    _recogniser: Recogniser
    grammar_at: Callable[[float], Grammar]
    _patience: float
    _is_echo: Callable[[Utterance], bool]
    _is_cut: Callable[[Utterance], bool]

    activity = staticmethod(sound_activity)

    def interpret(self, turn: Gatherer, in_haste: bool = False) -> Hearing:
        """Return the reply in the turn so far. In haste, no second try is made."""
        whole = replace(turn.utterance(), in_haste=in_haste)
        if self._is_no_reply(whole):
            return Hearing(Reply(None, channel=Channel.VOICE).overheard(), whole)
        return self._hear_turn(turn, whole)

    def glance(self, turn: Gatherer) -> Hearing | None:
        """Return no early reply, since half of a taught sound may be like the whole of another."""
        return None

    def _is_no_reply(self, whole: Utterance) -> bool:
        return not whole.complete or self._is_echo(whole)

    def _hear_turn(self, turn: Gatherer, whole: Utterance) -> Hearing:
        hearing = self._hear(whole)
        if hearing.reply.verdict is Verdict.ACT or whole.in_haste:
            return hearing
        return self._past_a_stumble(turn, hearing)

    def _past_a_stumble(self, turn: Gatherer, hearing: Hearing) -> Hearing:
        """Return the last word alone, if what came before it was only a cough or a stammer."""
        whole, words = hearing.reply, hearing.reply.words.split()
        # A clear "not lower" has been understood, though it is no answer.
        is_understood = whole.confidence >= SURE and whole.meaning is Meaning.UNCLEAR
        if is_understood or hearing.utterance.seconds > STUMBLING_SECS * self._patience:
            return hearing
        before, false_start = turn.bursts[:-1], _FALSE_START_SECS
        longest = max((burst.seconds for burst in before), default=0) / self._patience
        doubled = len(words) == 2 and words[0] == words[1]
        if 0 < len(before) <= _MOST_FALSE_STARTS and longest <= 2 * false_start:
            head, tail = turn.utterance(slice(-1)), turn.utterance(slice(-1, None))
        elif (doubled or (len(words) == 1 and whole.verdict is Verdict.ASK)) and (
            halves := hearing.utterance.at_last_word()
        ):
            head, tail = halves
        else:
            return hearing
        last = self._hear(tail).reply
        agrees = last.sense == whole.sense and last.confidence > whole.confidence
        # A whole that is in doubt may have been heard as only its last word.
        agrees &= not whole.acoustics.in_doubt
        stands_alone = 0 < longest <= false_start and last.confidence >= _STANDS_ALONE_CHANCE
        # A number never stands alone: "twelve" may be the clear part of "five hundred and twelve".
        if not last.meaning or last.sense.values or not (agrees or stands_alone):
            return hearing
        may_be_a_sentence = not agrees and whole.verdict is Verdict.ASK
        may_be_a_word = head.seconds >= FRAGMENT_SECS
        if may_be_a_word and (may_be_a_sentence or self._may_be_a_negation(head)):
            return hearing
        if last.meaning is Meaning.YES and not doubled:  # Too much hangs on a yes.
            last = last.in_doubt()
        return Hearing(last, tail)

    def _may_be_a_negation(self, utterance: Utterance) -> bool:
        negations = grammar(self.grammar_at(utterance.began).language, ("negation",))
        heard = self._recogniser.recognise(utterance, negations)
        is_negation = negations.understand(heard.words).meaning is Meaning.NO
        return is_negation and heard.confidence > _NEGATION_CHANCE

    def _hear(self, utterance: Utterance) -> Hearing:
        grammar = self.grammar_at(utterance.began)
        heard = self._recogniser.recognise(utterance, grammar)
        reply, *alternatives = (
            grammar.understand(each.words).heard_with(each.confidence)
            for each in (heard, *heard.alternatives)
        )
        acoustics = replace(
            reply.acoustics, alternatives=tuple(alternatives), example=heard.example
        )
        reply = replace(reply, acoustics=acoustics)
        reply = reply.in_doubt() if heard.in_doubt else reply
        if reply.meaning is Meaning.UNCLEAR and reply.confidence < WORTH_ASKING:
            reply = replace(reply, intent=None)
        is_long = utterance.seconds > CHAT_SECS * self._patience
        is_chat = is_long and reply.confidence < _FOR_THE_GAME_CHANCE
        unlike_a_reply = is_chat or utterance.voice < _PLAINLY_A_VOICE_CHANCE
        overheard = reply.verdict is Verdict.IGNORE and unlike_a_reply
        return Hearing(reply.overheard(overheard), utterance)


class SpeechInterpreter(Interpreter):
    """This listens only to a voice, and knows that a sentence may have lost a word at an end."""

    activity = staticmethod(voice_activity)

    def glance(self, turn: Gatherer) -> Hearing:
        """Return the reply in a turn whose sound has faded, though it may not have paused."""
        return self.interpret(turn, in_haste=True)

    def _is_no_reply(self, whole: Utterance) -> bool:
        is_clink = whole.seconds < FRAGMENT_SECS and whole.voice < _CLINK_CHANCE
        return is_clink or super()._is_no_reply(whole)

    def _hear_turn(self, turn: Gatherer, whole: Utterance) -> Hearing:
        whole = with_lead_in(whole)
        hearing = super()._hear_turn(turn, whole)
        if hearing.reply.meaning in _REVERSIBLE and self._may_lack_a_word(whole, hearing.reply):
            return replace(hearing, reply=hearing.reply.in_doubt())
        return hearing

    def _may_lack_a_word(self, whole: Utterance, reply: Reply) -> bool:
        """Return whether the utterance runs into an end of the stream, or into a gap in it."""
        start, end = whole.edges
        is_open = end > _CUT_SHARE and self.grammar_at(whole.began).could_go_on(reply)
        is_cut = start > _CUT_SHARE or end > _BROKEN_OFF_SHARE or is_open
        return is_cut or self._is_cut(whole)


def with_lead_in(utterance: Utterance) -> Utterance:
    """Return the utterance, with silence put before it if it runs into the start of the stream."""
    if utterance.edges[0] <= _CUT_SHARE:
        return utterance
    return replace(utterance, samples=np.pad(utterance.samples, (_MARGIN, 0)))
