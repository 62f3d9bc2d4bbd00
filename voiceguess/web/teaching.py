"""Teaching on the page puts a menu around the steps that `voiceguess teach` takes in turn.

The takes wait in the game's bookmark, where they outlast a reload, until the player keeps them.
"""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from voiceguess.dialog.events import Choice, Prompt, Say
from voiceguess.dialog.players import Player, name_in
from voiceguess.language.grammar import every_question
from voiceguess.language.intents import Intent, Meaning
from voiceguess.language.replies import Reply
from voiceguess.language.text import Text, counted, line
from voiceguess.problems import FileProblem
from voiceguess.runtime import teaching
from voiceguess.runtime.assembly import Place
from voiceguess.runtime.capture import Recorded
from voiceguess.runtime.inbox import Aimed, Halt, News
from voiceguess.runtime.interview import Interview
from voiceguess.settings import Settings
from voiceguess.storage import profiles
from voiceguess.storage.store import Store
from voiceguess.storage.words import TEACHABLE, Words
from voiceguess.turns.scanning import Scanning
from voiceguess.turns.signals import (
    Deliver,
    Doing,
    Offer,
    Picked,
    Played,
    Point,
    Pressed,
    Signal,
    Tick,
)
from voiceguess.web.screen import PageScreen


class _Away(Exception):
    """The page has gone, or is opening its game again."""


class _Stopped(Exception):
    """The player has pressed Stop while they were being asked for a sound."""


def teach(player: Player, settings: Settings, place: Place, screen: PageScreen, new: Words) -> None:
    """Teach until the player is done or the page goes. `new` gathers what is not yet kept."""
    with _PageInterview(settings, place, screen) as interview, contextlib.suppress(_Away):
        _Menu(interview, player, place.store, new).run()
        screen.taught()


class _Menu:
    def __init__(
        self, interview: "_PageInterview", player: Player, store: Store, new: Words
    ) -> None:
        self._interview, self._player, self._store, self._new = interview, player, store, new
        self._kept = profiles.read(player.key).words
        self._language, self._says = (
            interview.language,
            partial(teaching.worded, interview.language),
        )

    @property
    def _words(self) -> Words:
        return self._kept | self._new

    def run(self) -> None:
        said = [self._says("start", count=teaching.EXAMPLES), self._says("no_recording")]
        while True:
            self._interview.takes = {word: len(each) for word, each in self._words.items()}
            reply = self._interview.choose(self._which_word(), said + self._remarks())
            said = []
            if reply.meaning is Meaning.TEACH:
                if self._is_done():
                    return
            elif fault := self._interview.audio.card.status.faults.get("microphone"):
                said = [Text(fault, fault)]
            else:
                try:
                    self._listen(reply)
                except teaching.Unheard:
                    said = [self._says("unheard")]
                except _Stopped:
                    pass

    def _remarks(self) -> list[Text]:
        review = teaching.review(self._language, self._words) if self._words else ()
        return [text for text, to_redo in review if to_redo]

    def _which_word(self) -> Prompt:
        def button(word: Meaning) -> Choice:
            return _choice(
                word, self._says("redo_word" if word in self._words else "teach_word", word=word)
            )

        needed = [*map(button, teaching.NEEDED)]
        others = tuple(button(word) for word in TEACHABLE if word not in teaching.NEEDED)
        tries = [_choice(Meaning.WHY, self._says("try_words"))] if self._words else []
        ends = *tries, _choice(Meaning.TEACH, self._says("finish"))
        missing = [choice for choice in needed if choice.reply.meaning not in self._words]
        offers = tuple(dict.fromkeys((*missing, *ends, *needed, *others)))
        return self._interview.prompt(self._says("which_word"), (*needed, *ends), others, offers)

    def _listen(self, reply: Reply) -> None:
        interview, word = self._interview, reply.meaning
        if word not in TEACHABLE:
            list(teaching.unrecognised(interview, self._words, self._words))
            return
        assert isinstance(word, Meaning)
        examples, interview.takes[word] = [], 0
        for example in teaching.examples_of(interview, word):
            examples.append(example)
            interview.takes[word] += 1
        self._new[word] = examples

    def _is_done(self) -> bool:
        """Ask whether to keep what is new. Return False if that fails, so that it is not lost."""
        if not self._new:
            return True
        yes, no = (
            _choice(m, line(self._language, f"label.{m.value}")) for m in (Meaning.YES, Meaning.NO)
        )
        name = name_in(self._language, self._player)
        prompt = self._interview.prompt(self._says("keep_words", name=name), (yes, no))
        agrees = self._interview.choose(prompt, [self._says("no_recording")]).meaning is Meaning.YES
        new = dict(self._new)
        if agrees:
            try:
                profiles.update(
                    self._player.key, lambda old: old.taught(new), self._interview.fault
                )
            except FileProblem as problem:
                self._interview.fault(problem)
                return False
        self._new.clear()
        return True


class _PageInterview(Interview):
    def __init__(self, settings: Settings, place: Place, screen: PageScreen) -> None:
        self.takes: dict[Meaning, int] = {}
        self._own, self._screen = settings, screen
        by_voice = replace(settings, input="voice")
        super().__init__(by_voice, teaching.NoWordsYet, place.inbox, place.engines, place.open_card)
        self._stop = _choice(Meaning.END, teaching.worded(self.language, "stop"))
        self._topic: object = None

    def prompt(
        self,
        core: Text,
        choices: tuple[Choice, ...],
        commands: tuple[Choice, ...] = (),
        offers: tuple[Choice, ...] = (),
    ) -> Prompt:
        return Prompt(
            "teach",
            every_question(self.language),
            core,
            choices=choices,
            commands=commands,
            offers=offers or choices,
            topic=choices,
        )

    def choose(self, prompt: Prompt, said: list[Text]) -> Reply:
        """Ask a question that a button or the switch answers."""
        own, scans = self._own, self._own.input == "switch"
        turns = Scanning(own.pace, own.patience, own.screen_reader and not own.speaks)

        def speak(point: Point, *lines: Text) -> None:
            mark = partial(self.inbox.put, Played(point, turns.serial) if scans else Tick())
            self.audio.say([*(text.spoken for text in lines), mark], own.speed, own.volume)

        self._put(prompt, said)
        self._screen.turn(Doing.WAITING, False)
        turns.asked(prompt, [*map(Say, said), prompt], self.inbox.now())
        speak(Point.END, *said, prompt.core)
        for news in self.news(math.inf):
            if scans and own.needs_microphone and isinstance(news, Recorded) and news.reply:
                news = Pressed()
            for action in turns.on(news, self.inbox.now()) if isinstance(news, Signal) else ():
                match action:
                    case Offer(choice):
                        self._screen.offer(choice)
                        speak(Point.OFFER, choice.label)
                    case Deliver(Reply() as reply):
                        return reply
                    case Deliver():  # Nobody is there, so the offers wait for a press.
                        turns.asked(prompt, [], self.inbox.now())
        raise _Away

    def show(self, text: Text) -> None:
        self._put(self.prompt(text, (self._stop,)), [])

    def warn(self, text: str) -> None:
        self._screen.notice(text)

    def fault(self, problem: FileProblem) -> None:
        self._screen.fault(problem.fault, str(problem))

    def offer_to_listen(self, text: Text) -> None:
        self.show(text)
        self._screen.turn(Doing.WAITING, True)

    def say(self, *lines: Text, cue: bool = False) -> None:
        self._screen.turn(Doing.SPEAKING, False)
        super().say(*lines, cue=cue)
        if cue:
            self._screen.turn(Doing.LISTENING, False)

    def news(self, seconds: float) -> Iterator[News]:
        for news in super().news(seconds):
            match news:
                case Halt():
                    raise _Away
                case Aimed(self._topic, Picked(self._stop)):
                    raise _Stopped
                case Aimed(self._topic, Picked() as picked):
                    yield picked
                case Aimed():
                    self._screen.too_late("")
                case _:
                    yield news

    def _put(self, prompt: Prompt, said: list[Text]) -> None:
        self._topic = prompt.topic
        if self._own.input == "switch":  # A switch cannot open "More".
            prompt = replace(prompt, choices=prompt.choices + prompt.commands, commands=())
        takes = dict.fromkeys(teaching.NEEDED, 0) | self.takes
        rows = [
            {
                "word": teaching.name_of(self.language, word),
                "takes": count,
                "wanted": teaching.EXAMPLES,
                "text": counted(self.language, count, "take").shown,
            }
            for word, count in takes.items()
        ]
        self._screen.teaching(said, prompt, rows)


def _choice(meaning: Meaning, label: Text) -> Choice:
    return Choice(label, Reply(Intent(meaning), label.shown))
