"""The one listening path: a stream of samples in, replies out.

A turn has no fixed end. At the first short pause the words so far are recognised, and if they are
a sure and complete answer, that is the reply. Otherwise the player has longer: "no ... higher".
"""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from voiceguess.devices.samples import Samples
from voiceguess.engine.game import CLEARLY_HEARD
from voiceguess.language.grammar import KINDS, Grammar, grammar
from voiceguess.language.replies import (
    DOUBTFUL,
    WORTH_ASKING,
    Channel,
    Meaning,
    Reply,
    Verdict,
    second_thought,
)
from voiceguess.listening import endpoints
from voiceguess.listening.other_talk import OtherTalk
from voiceguess.listening.utterance import Collector, Gatherer, Recogniser, Utterance


@dataclass(frozen=True)
class Pauses:
    """All of these stretch with the player's patience."""

    short_secs: float = 0.09  # just longer than the stop inside a word
    middling_secs: float = 0.28  # a sentence, or a less clear answer, may yet be corrected
    long_secs: float = 0.6  # the gap in "no ... higher"
    longest_reply_secs: float = 4.0  # no reply takes longer
    false_start_secs: float = 0.5  # a sound this short may be a cough or a stammer
    second_thought_secs: float = 1.5  # by then the game has named its next guess
    stumbling_secs: float = 1.8  # a word and its false starts take no longer; a sentence does
    phrase_secs: float = 1.1  # this much voice is several words
    chat_secs: float = 1.5  # anything longer that means nothing was not meant for us


@dataclass(frozen=True)
class Doubts:
    longest_ever_secs: float = 12.0  # bounds the work of recognition, whatever the patience
    fragment_secs: float = 0.12  # too short for a word, so more may follow
    clink_chance: float = 0.6  # a fragment no more like a voice than this is not worth recognising
    most_false_starts: int = 3  # more short bursts than this are a sentence
    stands_alone_chance: float = 0.9  # what a last word needs to outweigh all before it
    negation_chance: float = 0.02  # even this much of a "not" before it is too much
    short_words: int = 3  # a reply of more is a sentence, and may have another clause
    for_the_game_chance: float = 0.1  # a long sentence that came this near gets a "Sorry?"
    plainly_a_voice_chance: float = 0.9  # below this it may be clatter, and gets no "Sorry?"


_PAUSES, _DOUBTS = Pauses(), Doubts()
_NEGATION = grammar(("negation",))


@dataclass(frozen=True)
class Onset:
    at: float  # seconds into the stream


@dataclass(frozen=True)
class Hearing:
    reply: Reply
    utterance: Utterance


class Listener:
    def __init__(
        self,
        recogniser: Recogniser,
        grammar: Callable[[float], Grammar],
        patience: float = 1.0,
        is_echo: Callable[[Utterance], bool] = lambda utterance: False,
    ) -> None:
        """`grammar` gives the phrases that were on offer at a moment of the stream."""
        self._recogniser = recogniser
        self._grammar = grammar
        self._patience = patience
        self._is_echo = is_echo

    def listen(
        self,
        blocks: Iterable[Samples],
        undimmed: Callable[[float], Samples] | None = None,
        other_talk: OtherTalk | None = None,
    ) -> Iterator[Onset | Hearing]:
        """A voice is looked for in `blocks`. `undimmed` may have a better copy of each chunk."""
        other_talk = other_talk or OtherTalk(self._patience)
        long_pause = _PAUSES.long_secs * self._patience
        turn = self._new_turn()
        so_far: Hearing | None = None  # set while the player is pausing
        talk_until = 0.0
        for chunk in endpoints.chunks(blocks, long_pause):
            if chunk:
                chunk = replace(chunk, samples=undimmed(chunk.end)) if undimmed else chunk
                chunk, breaks_in = other_talk.sort(chunk)
                if breaks_in:
                    turn, so_far, talk_until = turn.afresh(), None, 0.0
            if chunk and turn.add(chunk, new_burst=so_far is not None):
                if turn.just_began:
                    yield Onset(turn.began)
                    self._recogniser.prepare(self._grammar(turn.began))
                so_far = None
            elif turn.bursts:
                pause = chunk.end - turn.ended if chunk else long_pause
                if not so_far and pause >= _PAUSES.short_secs * self._patience:
                    so_far = self._recognise(turn)
                if so_far and pause >= self._wait_after(so_far) * self._patience:
                    in_doubt = turn.began < talk_until and not other_talk.is_known
                    yield _amid_talk(so_far) if in_doubt else so_far
                    if self._was_talk(so_far):
                        talk_until = turn.ended + _PAUSES.chat_secs
                    if so_far.reply.verdict is not Verdict.NOTHING:
                        other_talk.forget()
                    turn, so_far = self._new_turn(), None
            if not chunk:
                turn = self._new_turn()

    def first_reply(self, blocks: Iterable[Samples]) -> Reply:
        """In a recording: the first that is sure, or else the first that is worth asking about.

        A second thought that follows at once takes its place, as it does in a game.
        """
        found, ended = Reply(None, channel=Channel.VOICE), 0.0
        for event in (event for event in self.listen(blocks) if isinstance(event, Hearing)):
            reply = event.reply
            if found.verdict is Verdict.SURE:
                soon = event.utterance.began < ended + _PAUSES.second_thought_secs
                if not soon or not (amended := second_thought(found.meaning, reply)):
                    return found
                undone = amended.meaning is Meaning.UNDO
                return Reply(None, channel=Channel.VOICE) if undone else amended
            if reply.verdict is Verdict.SURE or found.verdict is Verdict.NOTHING:
                found, ended = reply, event.utterance.ended
        return found

    def _was_talk(self, hearing: Hearing) -> bool:
        """A few words that meant nothing, or a good many that were not clearly a reply."""
        most = {Verdict.NOTHING: _PAUSES.phrase_secs, Verdict.UNSURE: _PAUSES.stumbling_secs}
        return (
            hearing.utterance.seconds > most.get(hearing.reply.verdict, math.inf) * self._patience
        )

    def _new_turn(self) -> Gatherer:
        longest = min(_PAUSES.longest_reply_secs * self._patience, _DOUBTS.longest_ever_secs)
        return Gatherer(longest, self._recogniser.any_sound)

    def _recognise(self, turn: Gatherer) -> Hearing:
        whole = turn.utterance()
        faint = whole.seconds < _DOUBTS.fragment_secs and whole.voice < _DOUBTS.clink_chance
        if not whole.complete or (faint and not self._recogniser.any_sound) or self._is_echo(whole):
            return Hearing(Reply(None, channel=Channel.VOICE, overheard=True), whole)
        hearing = self._hear(whole)
        return (
            hearing
            if hearing.reply.verdict is Verdict.SURE
            else self._past_a_stumble(turn, hearing)
        )

    def _past_a_stumble(self, turn: Gatherer, hearing: Hearing) -> Hearing:
        """The last word alone, if what came before it was only a cough or a stammer."""
        whole, words = hearing.reply, hearing.reply.words.split()
        if hearing.utterance.seconds > _PAUSES.stumbling_secs * self._patience:
            return hearing
        before, false_start = turn.bursts[:-1], _PAUSES.false_start_secs
        longest = max((burst.seconds for burst in before), default=0) / self._patience
        doubled = len(words) == 2 and words[0] == words[1]
        if 0 < len(before) <= _DOUBTS.most_false_starts and longest <= 2 * false_start:
            head, tail = turn.utterance(slice(-1)), turn.utterance(slice(-1, None))
        elif (doubled or (len(words) == 1 and whole.verdict is Verdict.UNSURE)) and (
            halves := hearing.utterance.at_last_word()
        ):
            head, tail = halves
        else:
            return hearing
        last = self._hear(tail).reply
        agrees = last.sense == whole.sense and last.confidence > whole.confidence
        stands_alone = 0 < longest <= false_start and last.confidence >= _DOUBTS.stands_alone_chance
        # Never a number: "twelve" may be all that was clear of "five hundred and twelve".
        if not last.meaning or last.sense[1] or not (agrees or stands_alone):
            return hearing
        may_be_a_sentence = not agrees and whole.verdict is Verdict.UNSURE
        may_be_a_word = head.seconds >= _DOUBTS.fragment_secs
        if may_be_a_word and (may_be_a_sentence or self._may_be_a_negation(head)):
            return hearing
        if last.meaning is Meaning.YES and not doubled:  # too much hangs on it
            last = replace(last, confidence=min(last.confidence, max(DOUBTFUL, whole.confidence)))
        return Hearing(last, tail)

    def _may_be_a_negation(self, utterance: Utterance) -> bool:
        heard = self._recogniser.recognise(utterance, _NEGATION)
        is_negation = _NEGATION.understand(heard.words).meaning is Meaning.NO
        return is_negation and heard.confidence > _DOUBTS.negation_chance

    def _hear(self, utterance: Utterance) -> Hearing:
        grammar = self._grammar(utterance.began)
        heard = self._recogniser.recognise(utterance, grammar)
        reply = grammar.understand(heard.words)
        reply = replace(reply, confidence=min(reply.confidence, heard.confidence))
        if reply.meaning is Meaning.UNCLEAR and reply.confidence < WORTH_ASKING:
            reply = replace(reply, meaning=None)
        is_long = utterance.seconds > _PAUSES.chat_secs * self._patience
        is_chat = is_long and reply.confidence < _DOUBTS.for_the_game_chance
        unlike_a_reply = is_chat or utterance.voice < _DOUBTS.plainly_a_voice_chance
        overheard = reply.verdict is Verdict.NOTHING and unlike_a_reply
        return Hearing(replace(reply, overheard=overheard), utterance)

    def _wait_after(self, hearing: Hearing) -> float:
        reply, utterance = hearing.reply, hearing.utterance
        unfinished = utterance.seconds < _DOUBTS.fragment_secs or reply.verdict is not Verdict.SURE
        if unfinished or self._grammar(utterance.began).could_go_on(reply):
            return _PAUSES.long_secs
        clear = (
            reply.confidence >= CLEARLY_HEARD and len(reply.words.split()) <= _DOUBTS.short_words
        )
        return _PAUSES.short_secs if clear else _PAUSES.middling_secs


def utterances(blocks: Iterable[Samples], any_sound: bool) -> list[Utterance]:
    """Each utterance of a recording that is short enough to keep, cut out as in a game."""
    events = Listener(Collector(any_sound), lambda _: grammar(KINDS["answer"])).listen(blocks)
    return [e.utterance for e in events if isinstance(e, Hearing) and e.utterance.complete]


def _amid_talk(hearing: Hearing) -> Hearing:
    """A word hard on the heels of a sentence may be the rest of it, so it is only asked about."""
    confidence = min(hearing.reply.confidence, DOUBTFUL)
    return replace(hearing, reply=replace(hearing.reply, confidence=confidence))
