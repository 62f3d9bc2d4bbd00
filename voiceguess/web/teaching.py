"""Teaching on the page puts a menu around the steps that `voiceguess teach` takes in turn.

The takes wait in the game's bookmark, where they outlast a reload, until the player keeps them.
"""

import contextlib
from functools import partial

from voiceguess.dialog.events import Choice, Prompt
from voiceguess.dialog.players import Player, name_in
from voiceguess.language.intents import Meaning
from voiceguess.language.text import Text, line
from voiceguess.problems import FileProblem
from voiceguess.runtime import teaching
from voiceguess.runtime.assembly import Place
from voiceguess.settings import Settings
from voiceguess.storage import profiles
from voiceguess.storage.words import TEACHABLE, Words
from voiceguess.web.interview import Away, PageInterview, Stopped, button
from voiceguess.web.screen import PageScreen


def teach(player: Player, settings: Settings, place: Place, screen: PageScreen, new: Words) -> None:
    """Teach until the player is done or the page goes. `new` gathers what is not yet kept."""
    with PageInterview(settings, place, screen) as interview, contextlib.suppress(Away):
        _WordMenu(interview, player, new).run()
        screen.taught()


class _WordMenu:
    def __init__(self, interview: PageInterview, player: Player, new: Words) -> None:
        self._interview, self._player, self._new = interview, player, new
        self._kept = profiles.read(player.key).words
        self._language = interview.language
        self._says = partial(teaching.worded, interview.language)
        self._try, self._finish = button(self._says("try_words")), button(self._says("finish"))

    @property
    def _words(self) -> Words:
        return self._kept | self._new

    def run(self) -> None:
        said = [self._says("start", count=teaching.EXAMPLES), self._says("no_recording")]
        while True:
            self._interview.takes = {word: len(each) for word, each in self._words.items()}
            choice = self._interview.choose(self._what_to_do(), said + self._warnings())
            if choice != self._finish:
                said = self._listen(choice)
            elif self._settle():
                return
            else:
                said = []

    def _warnings(self) -> list[Text]:
        review = teaching.review(self._language, self._words) if self._words else ()
        return [text for text, to_redo in review if to_redo]

    def _what_to_do(self) -> Prompt:
        needed = tuple(map(self._button, teaching.NEEDED))
        others = tuple(self._button(word) for word in TEACHABLE if word not in teaching.NEEDED)
        ends = (self._try, self._finish) if self._words else (self._finish,)
        # The buttons keep their places, but a switch is offered the missing words first.
        missing = (choice for choice in needed if choice.reply.meaning not in self._words)
        offers = tuple(dict.fromkeys((*missing, *ends, *needed, *others)))
        return self._interview.prompt(self._says("which_word"), needed + ends, others, offers)

    def _button(self, word: Meaning) -> Choice:
        return button(
            self._says("redo_word" if word in self._words else "teach_word", word=word), word
        )

    def _listen(self, choice: Choice) -> list[Text]:
        """Try the words, or take one anew. Return what is to be said if that could not be done."""
        if fault := self._interview.audio.card.status.faults.get("microphone"):
            return [Text(fault, fault)]
        try:
            if choice == self._try:
                list(teaching.unrecognised(self._interview, self._words, self._words))
            else:
                self._take(next(word for word in TEACHABLE if word is choice.reply.meaning))
        except teaching.Unheard:
            return [self._says("unheard")]
        except Stopped:
            pass
        return []

    def _take(self, word: Meaning) -> None:
        examples, self._interview.takes[word] = [], 0
        for example in teaching.examples_of(self._interview, word):
            examples.append(example)
            self._interview.takes[word] += 1
        self._new[word] = examples

    def _settle(self) -> bool:
        """Keep or drop what is new, as the player says. Return False if it could not be saved."""
        interview = self._interview
        if self._new and self._agrees():
            try:
                profiles.update(
                    self._player.key, lambda old: old.taught(self._new), interview.fault
                )
            except FileProblem as problem:
                interview.fault(problem)
                return False
        self._new.clear()
        return True

    def _agrees(self) -> bool:
        answers = Meaning.YES, Meaning.NO
        yes, no = (button(line(self._language, f"label.{m.value}"), m) for m in answers)
        question = self._says("keep_words", name=name_in(self._language, self._player))
        prompt = self._interview.prompt(question, (yes, no))
        return self._interview.choose(prompt, [self._says("no_recording")]) == yes
