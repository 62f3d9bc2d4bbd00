"""Where the conversation stands, and the draft of what will be said next."""

import random
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from voiceguess.dialog.events import Event, Result, Say
from voiceguess.dialog.habits import Habits
from voiceguess.engine.game import Escape, Game
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.match import Match
from voiceguess.engine.rivals import Mixing, Rival
from voiceguess.engine.rules import Number, Rules
from voiceguess.engine.tally import Record
from voiceguess.language import text
from voiceguess.language.clauses import OwnPhrases
from voiceguess.language.intents import GameName
from voiceguess.language.record import ENGLISH, Language
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.text import Text, Value

_KIDS_HIGHEST = 20
PLAYER_GUESSES, COMPUTER_GUESSES = GameName("player_guesses"), GameName("computer_guesses")
MATCH, FIB = GameName("match"), GameName("fib")
# These lines change their wording from move to move; the rest, from game to game.
_VARY_BY_MOVE = ("guess", "echo", "close", "next_try", "joke", "teasing")


def usual_range(kids: bool) -> tuple[int, int]:
    assert Rules.low is not None and Rules.high is not None
    return Rules.low, _KIDS_HIGHEST if kids else Rules.high


@dataclass(frozen=True)
class Style:
    """How this player is spoken to."""

    language: Language = ENGLISH
    kids: bool = False
    terse: bool = False
    explain: bool = False
    plain: bool = False  # for a screen reader: no art, and short recurring lines
    channel: Channel = Channel.VOICE  # the player's main way to answer
    menu: bool = False  # the player may have no words but yes and no
    aloud: bool = True  # whether lines are spoken as well as shown
    speed: float = 1.0
    volume: float = 1.0
    pace: float = 1.5  # seconds for each choice that a switch is offered
    own_phrases: OwnPhrases = ()


@dataclass(frozen=True)
class Confirming:
    reply: Reply


@dataclass(frozen=True)
class Leaving:
    pass


@dataclass(frozen=True)
class Keeping:
    """The player is leaving, and their profile could keep what was learnt."""


@dataclass(frozen=True)
class Paused:
    # Asked for; or after "hang on", which any answer ends; or by the game, after a long silence.
    kind: Literal["paused", "holding_on", "resting"] = "paused"


@dataclass(frozen=True)
class Menu:
    at: int = 0


@dataclass(frozen=True)
class EnteringRange:
    low: int | None = None


@dataclass(frozen=True)
class Chatting:
    """Small talk is being picked from a list."""


# A question put in front of the game's own. Once it is settled, the one behind it returns.
Aside = Confirming | Leaving | Keeping | Paused | Menu | EnteringRange | Chatting


@dataclass(frozen=True)
class State:
    rules: Rules = Rules()
    you_guess: bool = False
    style: Style = Style()
    seed: int = 0
    may_fib: bool = False
    chosen_rival: Rival | None = None

    game: Game | HiddenNumber | None = (
        None  # under way or just over; None while waiting for "ready"
    )
    result: Result | None = None  # set once the game is over
    previous: tuple[Game | HiddenNumber, Result] | None = None  # at "ready", the last game
    match: Match | None = None
    harder_offered: bool = False  # after a match that the player won
    asides: tuple[Aside, ...] = ()
    keys: str | None = None  # a number being chosen key by key

    games_begun: int = 0
    found: tuple[Number, ...] = ()  # the player's last two numbers
    conflicts: int = 0
    has_blurted: bool = False  # the secret, in this game
    compared: str = ""  # how the player's last game was said to compare with halving
    misses: int = 0  # replies in a row that were not understood
    silences: int = 0
    noes: int = 0
    habits: Habits = field(default_factory=Habits)

    this_run: Record = Record()
    scores: Record = Record()

    @property
    def aside(self) -> Aside | None:
        return self.asides[-1] if self.asides else None

    @property
    def rival(self) -> Rival:
        return self.chosen_rival or (Rival.GENTLE if self.style.kids else Rival.SHARP)

    @property
    def kind(self) -> str:
        """Scores are kept under this name, so it is part of the stored format."""
        who = "player" if self.you_guess else "fib" if self.may_fib else "computer"
        return f"{who} {self._span}"

    def kind_of(self, game: Game | HiddenNumber) -> str:
        """Once it has been won. A number outside the range says nothing about that range."""
        return "computer any" if isinstance(game, Game) and game.was_outside else self.kind

    @property
    def retaken_kind(self) -> str:
        """For the player's games in which a guess was taken back free. They set no best."""
        return f"retaken {self._span}"

    @property
    def _span(self) -> str:
        low, high = self.rules.low, self.rules.high
        return "any" if low is None or high is None else f"{low}..{high}"

    @property
    def next_game(self) -> Game | HiddenNumber:
        """The one that "ready" would begin."""
        low, high, luck = self.rules.low, self.rules.high, f"{self.seed}/{self.games_begun}"
        if low is None or high is None:
            return Game(self.rules)
        if self.you_guess:
            return HiddenNumber(low, high, random.Random(luck).randint(low, high))
        if self.match:
            return Game(self.rules, mixing=Mixing(self.rival, luck, low, high), barred=(*Escape,))
        if self.may_fib:
            return Game(Rules(low, high), may_fib=True, barred=(*Escape,))
        return Game(self.rules, barred=(Escape.BEYOND,) if self.style.kids else ())

    @property
    def latest_game(self) -> Game | HiddenNumber | None:
        """The one on the table or, back at "ready", the last."""
        return self.game or (self.previous[0] if self.previous else None)

    @property
    def last_of_the_computers(self) -> tuple[Game, Result] | None:
        """The game just ended, if undo can reopen it."""
        game, result = self.previous or (self.game, self.result)
        return (game, result) if isinstance(game, Game) and result else None

    @property
    def is_keying(self) -> bool:
        """Whether a number or a range is being chosen key by key."""
        return self.keys is not None or self._is_entering_a_range

    @property
    def _is_entering_a_range(self) -> bool:
        return any(isinstance(aside, EnteringRange) for aside in self.asides)

    @property
    def has_won(self) -> bool:
        """Whether any game has ever been won here, so that the player knows the ropes."""
        return self.scores.games > 0

    @property
    def language(self) -> Language:
        return self.style.language

    def line(self, key: str, **values: Value) -> Text:
        """The wording depends only on the state, so the next lines can be rendered ahead."""
        moves = len(self.game.log) if self.game and key in _VARY_BY_MOVE else 0
        earlier_games = self.scores.games - self.this_run.games + self.games_begun - bool(self.game)
        # The first game keeps to the plainest wording, while the player learns what to expect.
        turn = earlier_games + moves if earlier_games else 0
        if self.style.terse and f"game.{key}_terse" in self.language.lines:
            key += "_terse"
        say = text.line(self.language, f"verb.{self.style.channel.value}")
        key = self._for_this_player(f"game.{key}")
        return text.line(self.language, key, turn, say=say, **values)

    def label(self, key: str, **values: Value) -> Text:
        return text.line(self.language, self._for_this_player(f"label.{key}"), **values)

    def quoted(self, words: Text) -> Text:
        """As words for the player to say."""
        return self.label("quoted", words=words)

    def counted(self, count: int, noun: str) -> Text:
        return text.counted(self.language, count, noun)

    def _for_this_player(self, key: str) -> str:
        return f"kids.{key}" if self.style.kids and f"kids.{key}" in self.language.lines else key

    @property
    def takes_negatives(self) -> bool:
        """Whether a number that is keyed in now may have a minus."""
        return self._is_entering_a_range or self.rules.low is None or self.rules.low < 0

    @property
    def keyed_number(self) -> int | None:
        return int(self.keys) if self.keys and self.keys != "-" else None


@dataclass
class Draft:
    """One step of the dialog while it is being drafted. No one outside sees it change."""

    state: State
    events: list[Event] = field(default_factory=list)
    lead: Text = Text()  # the first words of the coming prompt
    core: Text | None = None  # other words for its question

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def say(self, key: str, **values: Value) -> None:
        self.tell(self.state.line(key, **values))

    def tell(self, text: Text) -> None:
        if text:
            self.events.append(Say(text))

    def show(self, shown: str) -> None:
        self.events.append(Say(Text(shown)))

    def lead_with(self, key: str, **values: Value) -> None:
        self.lead += self.state.line(key, **values)

    def open(self, aside: Aside) -> None:
        self.set(asides=(*self.state.asides, aside))

    def close(self) -> None:
        self.set(asides=self.state.asides[:-1])
