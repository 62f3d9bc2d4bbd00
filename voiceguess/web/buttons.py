"""Lays a question's choices and commands out as the page's groups of buttons."""

from collections.abc import Iterable, Mapping

from voiceguess.dialog.events import Choice, Prompt
from voiceguess.dialog.players import Player
from voiceguess.dialog.state import State
from voiceguess.language.intents import Meaning as M
from voiceguess.language.intents import Naming
from voiceguess.language.replies import Channel

# The row of answers has three places, from left to right. A meaning always has the same one.
_PLACES: dict[object, int] = {
    **dict.fromkeys((M.LOWER, M.NO, M.RANGES), 1),
    **dict.fromkeys((M.YES, M.READY, M.CONTINUE), 2),
    **dict.fromkeys((M.HIGHER, M.OTHER_GAMES), 3),
}
_IN_THE_CORNER = (M.END, M.HELP)
_TOOLS = (M.REPEAT, M.HINT, M.UNDO)  # Undo is last, since it comes and goes.
_IN_SETTINGS = (M.SPEED_AND_SOUND, M.TERSE, M.WORDY)

Button = dict[str, object]


def pickable(prompt: Prompt) -> dict[str, Choice]:
    """Return all that a button may stand for at this question, by its key."""
    choices = *prompt.offers, *prompt.commands, *prompt.lists.get(M.MORE_CHOICES, ())
    return {_key(choice): choice for choice in choices}


def laid_out(state: State, prompt: Prompt) -> dict[str, object]:
    """Return the groups. A switch gets only its lap, and has numbers in place of the pad."""
    is_scanned = state.channel is Channel.SWITCH
    has_a_pad = prompt.asking == "number" and not is_scanned
    places = {} if has_a_pad else _places(prompt)
    answers = [] if has_a_pad else sorted(places, key=places.__getitem__) or list(prompt.choices)
    corner: list[Choice] = []
    more: list[Choice] = []
    if is_scanned:
        tools = [choice for choice in dict.fromkeys(prompt.offers) if choice not in answers]
    else:
        corner, tools = _among(prompt.commands, _IN_THE_CORNER), _among(prompt.commands, _TOOLS)
        rest = _among(prompt.offers, (M.RANGES, M.OTHER_GAMES))
        rest += prompt.lists.get(M.MORE_CHOICES, ())
        shown = *answers, *tools, *_among(rest, _IN_SETTINGS)
        more = [choice for choice in rest if choice not in shown]
    players = {player.name: player for player in state.roster}
    return {
        "pad": has_a_pad,
        "minus": state.takes_negatives,
        "answers": [
            button(choice)
            | {"place": places.get(choice), "isFirst": choice == prompt.choices[0]}
            | _whose(choice, players)
            for choice in answers
        ],
        "corner": [*map(button, corner)],
        "commands": [*map(button, tools)],
        "more": [*map(button, more)],
    }


def button(choice: Choice) -> Button:
    return {"key": _key(choice), "label": choice.label.capitalized().shown}


def badge(player: Player) -> dict[str, object]:
    return {"key": player.key, "name": player.name, "look": player.look}


def _places(prompt: Prompt) -> dict[Choice, int]:
    """Give each answer its place, and a free place to a command. A list of choices gets none."""
    if any(choice.reply.meaning not in _PLACES for choice in prompt.choices):
        return {}
    taken: dict[int, Choice] = {}
    for choice in *prompt.choices, *_among(prompt.offers, _PLACES):
        taken.setdefault(_PLACES[choice.reply.meaning], choice)
    return {choice: place for place, choice in taken.items()}


def _among(choices: Iterable[Choice], meanings: Iterable[object]) -> list[Choice]:
    by_meaning: dict[object, Choice] = {choice.reply.meaning: choice for choice in choices}
    return [by_meaning[meaning] for meaning in meanings if meaning in by_meaning]


def _whose(choice: Choice, players: Mapping[str, Player]) -> Button:
    """Give a button that names a player their picture, for a child who cannot read."""
    intent = choice.reply.intent
    return {"player": badge(players[intent.name])} if isinstance(intent, Naming) else {}


def _key(choice: Choice) -> str:
    """Return a key that begins with the meaning, by which the page finds the button's picture."""
    assert choice.reply.meaning
    return f"{choice.reply.meaning.value} {choice.label.shown}"
