"""A browser serves as the game's screen."""

import secrets
from collections.abc import Hashable, Mapping
from dataclasses import asdict, dataclass, field

from voiceguess.dialog.events import Choice, Event, Heard, Left, Prompt, Result, Say, Teach
from voiceguess.dialog.pictures import picture
from voiceguess.dialog.state import State
from voiceguess.engine.rules import Number
from voiceguess.language.record import Language
from voiceguess.language.replies import Channel, Fact
from voiceguess.language.text import Text, line
from voiceguess.runtime.inbox import Aimed
from voiceguess.runtime.session import Screen
from voiceguess.settings import Settings
from voiceguess.storage.words import Words
from voiceguess.turns.settling import settling_secs
from voiceguess.turns.signals import Doing, Line, Picked
from voiceguess.web import form
from voiceguess.web.buttons import badge, button, laid_out, pickable
from voiceguess.web.outbox import Outbox

_MOST_WORDS_SHOWN = 80  # characters


@dataclass(frozen=True)
class Asked:
    """The page is showing this question."""

    name: str = ""  # The page sends this with an answer. No question of another game has it.
    topic: Hashable = None
    guess: Number | None = None  # A corrected answer brings another guess under the same topic.
    buttons: Mapping[str, Choice] = field(default_factory=dict)

    def followed_by(self, prompt: Prompt) -> "Asked":
        is_the_same = (self.topic, self.guess) == (prompt.topic, prompt.guess)
        name = self.name if is_the_same else secrets.token_hex(8)
        return Asked(name, prompt.topic, prompt.guess, pickable(prompt))

    def typed(self, question: str, text: str) -> Aimed:
        return Aimed(self.topic if question == self.name else None, Line(text))

    def picked(self, question: str, key: str) -> Aimed:
        choice = self.buttons.get(key) if question == self.name else None
        return Aimed(self.topic, Picked(choice) if choice else None)


@dataclass
class Bookmark:
    """A bookmark is all that is kept of a game while its page is away."""

    state: State | None = None  # There is none before the first question or after the goodbye.
    said: tuple[str, ...] = ()  # These lines led up to the question.
    asked: Asked = field(default_factory=Asked)
    taught: dict[str, Words] = field(default_factory=dict)  # A player has yet to keep these.


class PageScreen(Screen):
    by_hand = Channel.TOUCH

    def __init__(
        self, settings: Settings, outbox: Outbox, bookmark: Bookmark, also: Screen
    ) -> None:
        """`also` is shown the same game."""
        self._outbox, self._bookmark, self._also = outbox, bookmark, also
        self._language, self._patience = settings.locale, settings.patience
        self._turn: tuple[Doing, bool] | None = None
        self._just_back, self._notice_is_up = True, False

    def show(self, event: Event) -> None:
        self._also.show(event)
        if isinstance(event, Teach):
            self._outbox.put("teach", True)
        if isinstance(event, Heard) and Fact.OVERHEARD not in event.reply.facts:
            words = event.reply.words[:_MOST_WORDS_SHOWN]
            text = line(self._language, f"heard.{event.verdict.value}", words=words).shown
            self._outbox.put("heard", {"text": text, "verdict": event.verdict.value})
            # Most notices are about sound, and a spoken reply shows that it works after all.
            if self._notice_is_up and event.reply.channel is Channel.VOICE:
                self._notice_is_up = False
                self._outbox.put("notice", "")

    def stage(self, stage: str) -> None:
        self._also.stage(stage)

    def offer(self, choice: Choice) -> None:
        self._also.offer(choice)
        self._outbox.put("offer", button(choice))

    def notice(self, text: str) -> None:
        self._also.notice(text)
        self._put_up(text)

    def fault(self, kind: str, cause: str, meanwhile: str = "") -> None:
        """Tell the player of the fault, and the host of its cause, which only the host can mend."""
        self._also.fault(kind, cause, meanwhile)
        self._put_up(f"{for_a_guest(self._language, kind)} {meanwhile}".strip())

    def _put_up(self, notice: str) -> None:
        self._notice_is_up = True
        self._outbox.put("notice", notice)

    def too_late(self, typed: str) -> None:
        self._outbox.put("late", typed)

    def turn(self, doing: Doing, enter_talks: bool) -> None:
        if self._turn != (doing, enter_talks):
            self._turn = doing, enter_talks
            self._outbox.put("turn", {"doing": doing.value, "talk": enter_talks})

    def scene(self, state: State, events: list[Event]) -> None:
        said = tuple(event.text.shown for event in events if isinstance(event, Say) and event.text)
        prompt = next((event for event in events if isinstance(event, Prompt)), None)
        if Left() in events:
            self._bookmark.state = None
            self._outbox.put("goodbye", said)
        if not prompt:
            return
        before = self._bookmark.state
        if (
            self._just_back
            and before
            and (before.mode, before.language) == (state.mode, state.language)
        ):
            said = said or self._bookmark.said  # The page may have missed these.
        self._just_back = False
        self._bookmark.state, self._bookmark.said = state, said
        self._bookmark.asked = asked = self._bookmark.asked.followed_by(prompt)
        view = {
            "question": asked.name,
            "said": said,
            "asked": prompt.text.shown,
            "celebrates": any(isinstance(e, Result) and e.number is not None for e in events),
            "player": badge(state.player),
            "atABreak": state.is_at_a_break,
            "fields": form.fields_of(state.settings),
            "settling": settling_secs(events) * self._patience,
        }
        self._outbox.put("scene", view | laid_out(state, prompt) | asdict(picture(state)))

    def hand_over(self, state: State) -> None:
        """Have the page fit itself to this game's player, and then open the game again."""
        self._bookmark.state = state
        self._outbox.put("refit", {"player": state.player.key, "language": state.language.code})

    def teaching(self, said: list[Text], prompt: Prompt, words: list[dict[str, object]]) -> None:
        """Show a step of teaching, with the takes of each word in place of the game's picture."""
        self._bookmark.asked = asked = self._bookmark.asked.followed_by(prompt)
        view = {"question": asked.name, "asked": prompt.text.shown, "words": words}
        lines = {"said": [text.shown for text in said], "settling": 0, "pad": False}
        buttons = {"answers": prompt.choices, "corner": (), "commands": (), "more": prompt.commands}
        self._outbox.put("scene", view | lines | {k: [*map(button, v)] for k, v in buttons.items()})

    def taught(self) -> None:
        self._outbox.put("teach", False)


def for_a_guest(language: Language, fault: str) -> str:
    return (line(language, f"fault.{fault}") + line(language, "fault.cause")).shown
