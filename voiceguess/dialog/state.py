"""The state says where the conversation stands. Each step works on a draft of the next state."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Literal

from voiceguess.dialog.events import Event, Result, Say, Seated
from voiceguess.dialog.learning import Learning
from voiceguess.dialog.players import Player, name_in
from voiceguess.engine.rules import Number
from voiceguess.engine.tally import Record
from voiceguess.language import text
from voiceguess.language.intents import AnyMeaning, Meaning
from voiceguess.language.record import Language
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import Text, Value
from voiceguess.settings import Settings

if TYPE_CHECKING:  # A mode's methods are given the state that holds it.
    from voiceguess.dialog.defaults import Defaults
    from voiceguess.dialog.mode import Mode

# These lines change their wording from move to move. The rest change from game to game.
_VARY_BY_MOVE = ("guess", "echo", "close", "next_try", "teasing")


@dataclass(frozen=True)
class Confirming:
    """The game has asked "Did you say…?" about this reply."""

    reply: Reply


@dataclass(frozen=True)
class Leaving:
    """The game has asked whether the player really wants to stop."""


@dataclass(frozen=True)
class Keeping:
    """The player is leaving, and has been asked whether their profile may keep what was learnt."""


@dataclass(frozen=True)
class Paused:
    """The player has asked for a pause or said "hang on", or the game rests after a silence."""

    kind: Literal["paused", "holding_on", "resting"] = "paused"


@dataclass(frozen=True)
class Menu:
    """The spoken menu is offering one of its items."""

    at: int = 0


@dataclass(frozen=True)
class EnteringRange:
    """The ends of a range are being asked for, one after the other."""

    low: int | None = None


@dataclass(frozen=True)
class Browsing:
    """Something is being picked from the list that this meaning opens."""

    opened_by: Meaning


@dataclass(frozen=True)
class Picking:
    """A player is being picked from a list, for a reply with this meaning."""

    purpose: AnyMeaning


# An aside is a question put in front of the game's own, which returns once the aside is settled.
Aside = Confirming | Leaving | Keeping | Paused | Menu | EnteringRange | Browsing | Picking


@dataclass(frozen=True)
class Remarks:
    """The game remembers these things from game to game, so that what it says fits the player."""

    found: tuple[Number, ...] = ()  # These are the player's last two numbers.
    conflicts: int = 0  # So many times, the player's answers have left no number.
    has_blurted: bool = False  # The player has said their secret in this game.
    compared: str = ""  # This line compared the player's last game with halving.


@dataclass
class State:
    """No state is ever changed once a step has returned it, so it can be kept and tried out."""

    settings: Settings
    mode: Mode  # This holds the game on the table or, at "ready", the one that would begin.
    channel: Channel  # This is the player's main way to answer just now.
    seed: int
    defaults: Defaults
    player: Player  # It is this player's turn.
    roster: tuple[Player, ...]  # These are all who could play here, with the one who has no name.
    this_run: Record = Record()  # This holds the wins of every player, each under their own keys.

    games_begun: int = 0
    has_begun: bool = False  # This is false while the game waits for "ready".
    result: Result | None = None  # This is set once the game is over.
    previous: tuple[Mode, Result] | None = None  # At "ready", this is the last game.
    asides: tuple[Aside, ...] = ()
    keys: str | None = None  # This is a number that is being chosen key by key.

    misses: int = 0  # So many replies in a row were not understood.
    silences: int = 0
    noes: int = 0
    helps: int = 0
    jokes_told: int = 0
    remarks: Remarks = Remarks()
    learning: Learning = field(default_factory=Learning)
    # This is set while the game waits for a session that suits its new player.
    unsaid: tuple[Say, ...] | None = None

    @property
    def scores(self) -> Record:
        return self.player.scores

    @scores.setter
    def scores(self, record: Record) -> None:
        self.player = replace(self.player, scores=record)

    @property
    def others(self) -> list[Player]:
        """Return the other players who have a name."""
        return [each for each in self.roster if each.name and each.key != self.player.key]

    @property
    def aside(self) -> Aside | None:
        return self.asides[-1] if self.asides else None

    @property
    def is_playing(self) -> bool:
        return self.has_begun and not self.result

    @property
    def is_at_a_break(self) -> bool:
        """Tell whether no game, match or aside is open, so that anything could be chosen."""
        return not (self.is_playing or self.mode.is_in_a_series or self.asides)

    @property
    def latest(self) -> Mode | None:
        """Return the game on the table or, back at "ready", the last one."""
        return self.mode if self.has_begun else self.previous[0] if self.previous else None

    @property
    def can_reopen(self) -> bool:
        """Tell whether a game has just ended in a way that undo can take back."""
        return bool(not self.is_playing and self.latest and self.latest.can_be_reopened)

    @property
    def luck(self) -> str:
        """Return the seed for whatever the next game leaves to chance."""
        return f"{self.seed}/{self.games_begun}"

    @property
    def has_won(self) -> bool:
        """Tell whether any game has ever been won here, so that the player knows how to play."""
        return self.scores.games > 0

    @property
    def is_keying(self) -> bool:
        """Tell whether a number or a range is being chosen key by key."""
        return self.keys is not None or self._is_entering_a_range

    @property
    def takes_negatives(self) -> bool:
        return self._is_entering_a_range or not self.mode.has_a_range or self.settings.ends[0] < 0

    @property
    def keyed_number(self) -> int | None:
        return int(self.keys) if self.keys and self.keys != "-" else None

    @property
    def _is_entering_a_range(self) -> bool:
        return any(isinstance(aside, EnteringRange) for aside in self.asides)

    @property
    def language(self) -> Language:
        return self.settings.locale

    def line(self, key: str, turn: int | None = None, /, **values: Value) -> Text:
        """Word a line. That depends only on the state, so the next lines can be rendered ahead."""
        moves = len(self.mode.game.log) if key in _VARY_BY_MOVE else 0
        earlier_games = self.scores.games - self.this_run.games + self.games_begun - self.has_begun
        if turn is None:
            # The first game keeps to the plainest wording, while the player learns what to expect.
            turn = earlier_games + moves if earlier_games else 0
        if self.settings.terse and f"game.{key}_terse" in self.language.lines:
            key += "_terse"
        say = text.line(self.language, f"verb.{self.channel.value}")
        key = self._for_this_player(f"game.{key}")
        return text.line(self.language, key, turn, say=say, **values)

    def label(self, key: str, **values: Value) -> Text:
        return text.line(self.language, self._for_this_player(f"label.{key}"), **values)

    def name_of(self, player: Player) -> Text:
        return name_in(self.language, player)

    def quoted(self, words: Text) -> Text:
        """Mark these as words for the player to say."""
        return self.label("quoted", words=words)

    def counted(self, count: int, noun: str) -> Text:
        return text.counted(self.language, count, noun)

    def _for_this_player(self, key: str) -> str:
        is_for_kids = self.settings.kids and f"kids.{key}" in self.language.lines
        return f"kids.{key}" if is_for_kids else key


@dataclass
class Draft(State):
    """A step changes this copy of the state, and gathers in it what is to be said."""

    events: list[Event] = field(default_factory=list)
    lead: Text = Text()  # The coming prompt begins with these words.
    core: Text | None = None  # These words replace its question.
    is_brief: bool = False  # Its long form has just been heard, and is left out.

    @classmethod
    def of(cls, state: State) -> Draft:
        return cls(**vars(state))

    def finished(self) -> State:
        return State(**{each.name: getattr(self, each.name) for each in fields(State)})

    def say(self, key: str, **values: Value) -> None:
        self.tell(self.line(key, **values))

    def tell(self, text: Text) -> None:
        if text:
            self.events.append(Say(text))

    def show(self, shown: str) -> None:
        """Add a line that is shown and not spoken."""
        self.tell(Text(shown))

    def lead_with(self, key: str, **values: Value) -> None:
        self.lead += self.line(key, **values)

    def open(self, aside: Aside) -> None:
        self.asides += (aside,)

    def close(self) -> None:
        self.asides = self.asides[:-1]

    def close_lists(self) -> None:
        while isinstance(self.aside, Menu | Browsing | Picking):
            self.close()

    def change(self, settings: Settings) -> None:
        """Put these settings in force. A game that has begun keeps the rules that it began with."""
        self.settings = settings
        if not self.has_begun:
            self.mode = self.mode.following(self.settings, self.luck)

    def seat(self, player: Player, settings: Settings) -> None:
        """Give the turn to another player. What was learnt of the last one's voice is dropped."""
        self.player, self.settings, self.learning = player, settings, Learning()
        self.events.append(Seated(player))

    def start(self) -> None:
        self.has_begun, self.previous = True, None
        self.games_begun += 1
        self.mode.explain(self)

    def clear_the_table(self) -> None:
        """Go back to "ready", keeping the last game where undo and recap can find it."""
        if self.result:
            self.previous = self.mode, self.result
        self.has_begun, self.result, self.asides, self.keys = False, None, (), None
        self.mode = self.mode.following(self.settings, self.luck)
