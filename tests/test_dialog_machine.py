"""Every reply, silence and doubt, thrown at every state that they can lead to."""

import copy
import random
from dataclasses import replace

import pytest

from tests.helpers import TAUGHT, Chat, truth
from voiceguess.decision import Verdict
from voiceguess.dialog.conversation import Gone, Silence, Typed
from voiceguess.dialog.events import Heard, Prompt, Say
from voiceguess.dialog.players import Player
from voiceguess.engine.game import Said
from voiceguess.engine.hidden import HiddenNumber
from voiceguess.engine.queries import EVEN, Prime, Within
from voiceguess.language.clauses import game_names
from voiceguess.language.intents import (
    Bounds,
    Comparison,
    GameName,
    Inquiry,
    Keypress,
    Meaning,
    Naming,
    NewRange,
    No,
    SmallTalk,
    Topic,
    WholeNumber,
    plain,
)
from voiceguess.language.record import ENGLISH
from voiceguess.language.replies import Channel, Reply
from voiceguess.language.statements import QUALIFIERS, qualified

MIA = Player("Mia", "Mia", choices={"max": 4})
SETUPS = [
    {},
    {"low": 1, "high": 3, "strict": True, "explain": True},
    {"low": 5, "high": 5, "kids": True, "player": TAUGHT},
    {"low": None, "high": None, "explain": True, "screen_reader": True},
    {"low": -2, "high": 2, "fractions": True, "explain": True, "terse": True},
    {"low": 1, "high": 4, "you_guess": True, "player": TAUGHT, "explain": True},
    {"high": 3, "others": (MIA, TAUGHT)},
    {"high": 3, "player": MIA, "others": (TAUGHT, Player()), "kind": "duel", "against": "mine"},
]


def any_intent(rng):
    number, low, high = rng.randint(-1, 6), rng.randint(-3, 4), rng.choice([5, 6, 60, 200])
    bounds = rng.choice([(low, None), (high, None), (None, low), (low, high)])
    with_values = [
        WholeNumber(number),
        NewRange(None, number),
        Bounds(*bounds, direction=rng.choice([None, None, Said.HIGHER, Said.LOWER])),
        Inquiry(rng.choice([None, EVEN, Prime(), Within(1, None)])),
        Comparison((number,)),
        SmallTalk(rng.choice(list(Topic))),
        Keypress("7"),
        Naming(rng.choice([Meaning.PROFILE, GameName("duel")]), rng.choice(["Mia", "mine"])),
    ]
    meanings = [*Meaning, *sorted(game_names(ENGLISH), key=str)]
    others = [
        plain(m) for m in meanings if m not in {Meaning.PROFILE, *(e.meaning for e in with_values)}
    ]
    intent = rng.choice([None, No(), No(), *[with_values[2]] * 10, *with_values, *others])
    return intent and qualified(intent, frozenset(rng.sample(sorted(QUALIFIERS), 1)))


def anything(chat, rng):
    roll = rng.random()
    if roll < 0.08:
        return Silence(final=rng.random() < 0.2)
    if roll < 0.14:
        return Typed(rng.choice(["", "banana", "9" * 2000, "2", "up to 2", "between -1 and -4"]))
    if roll < 0.45:
        reply = rng.choice(chat.prompt.choices).reply
    elif roll < 0.75:
        reply = rng.choice(chat.prompt.commands).reply
    else:
        reply = Reply(any_intent(rng), "7")
    return replace(reply, probability=rng.choice([1, 1, 1, 0.85, 0.5, 0.1]), channel=Channel.VOICE)


def walk(setup, seed, steps=60):
    rng, chat = random.Random(seed), Chat(**setup)
    for _ in range(steps):
        happened = anything(chat, rng)
        after = fork(chat).give(happened)
        if after.left:
            continue
        chat = after
        heard = [event for event in chat.last if isinstance(event, Heard)]
        if isinstance(happened, Typed) or any(
            event.verdict is not Verdict.IGNORE for event in heard
        ):
            assert isinstance(chat.last[-1], Prompt)
        for event in chat.last:
            if isinstance(event, Say | Prompt):
                assert not any(c.isdigit() or c in "{}" for c in event.text.spoken), event.text
        yield chat


def fork(chat):
    other = copy.copy(chat)
    other.events = []
    return other


@pytest.mark.parametrize("setup", SETUPS)
def test_end_always_leaves(setup):
    for seed in range(8):
        for chat in walk(setup, seed):
            assert fork(chat).types("end").left
            assert fork(chat).give(Gone()).left
            spoken = fork(chat).says("end")
            assert spoken.left or spoken.says("yes").left


@pytest.mark.parametrize("setup", SETUPS)
def test_a_truthful_player_always_finishes(setup):
    for seed in range(100, 140):
        *_, chat = walk(setup, seed, steps=seed - 90)
        chat = fork(chat)
        for _ in range(300):
            settings, ends = chat.state.settings, chat.state.mode.ends
            stays_in_range = settings.strict or settings.kind in ("match", "fib") or settings.kids
            secret = ends[0] if stays_in_range and ends else 2
            if any(result.outcome == "won" for result in chat.results):
                break
            chat.types(truthful(chat, secret))
        else:
            pytest.fail(f"stuck at {chat.prompt.text.shown} with seed {seed}")
        assert isinstance(chat.state.latest.game, HiddenNumber) or chat.results[-1].number == secret


def truthful(chat, secret):
    prompt, game = chat.prompt, chat.game
    if prompt.asking == "answer":
        return truth(secret, prompt.guess)
    if prompt.asking == "number":
        return str(game.secret) if isinstance(game, HiddenNumber) else "3"
    if prompt.asking == "yes-no":
        return "yes" if prompt.about in ("again", "beyond") else "no"
    return {"small-talk": "repeat", "choice": "repeat", "player": "no"}.get(prompt.asking, "ready")
