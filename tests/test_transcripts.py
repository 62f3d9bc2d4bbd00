"""Every kind of game, in every language, must go just as it was recorded.

When a change is meant to alter what the game says, record it again and read the difference:

    python -m tests.test_transcripts
"""

import os
from tempfile import TemporaryDirectory
from unittest import mock

import pytest

from tests.helpers import ROOT
from voiceguess.cli.flags import parse
from voiceguess.cli.play import play
from voiceguess.language.record import CODES, named
from voiceguess.runtime.inbox import KeyboardClosed
from voiceguess.runtime.machine import Machine
from voiceguess.turns.signals import Line

# The flags of each game, and its replies. A word in a script is the key of a label, so that one
# script serves all the languages.
GAMES = {
    "--max 100 --explain": "help ready higher why status undo lower lower yes recap scores no",
    "--max 3": "ready higher lower higher lower no yes ready yes undo restart end",
    "--max 3 --strict": "ready higher lower no",
    "--max 3 --fractions": "ready higher lower why higher yes no",
    "--unbounded": "ready higher higher why lower status yes player_guesses end",
    "--you-guess --max 20": "help ready 10 hint 11 12 why undo status give_up recap yes ready end",
    "--fib --max 10": "ready higher fib why lower lower yes scores computer_guesses end",
    "--match --kids": "easier ready higher yes ready 10 status give_up ready yes ready end",
}


class Typist(Machine):
    def __init__(self, replies):
        self.replies, self.shown = replies, ""

    def show(self, text, end="\n"):
        self.shown += text + end

    def read_keyboard(self, inbox, as_switch):
        for news in (*map(Line, self.replies), KeyboardClosed()):
            inbox.put(news)


def recording(code):
    """Each game as its captions, and then as its JSON."""
    labels, text = named(code).table("label"), ""
    for flags, script in GAMES.items():
        typist = Typist([labels.get(word, word) for word in script.split()])
        for form in ("--text", "--text --json"):
            _, options = parse(f"{flags} {form} --seed 1 --language {code}".split())
            with TemporaryDirectory() as home, mock.patch.dict(os.environ, VOICEGUESS_HOME=home):
                play(options, typist)
        text += f"\n$ voiceguess {flags}\n> {' | '.join(typist.replies)}\n{typist.shown}"
    return text


def file_for(code):
    return ROOT / "tests" / "transcripts" / f"{code}.txt"


@pytest.mark.parametrize("code", CODES)
def test_every_kind_of_game_goes_as_recorded(code):
    assert recording(code).splitlines() == file_for(code).read_text("utf-8").splitlines()


if __name__ == "__main__":
    for each in CODES:
        file_for(each).write_text(recording(each), "utf-8")
