"""The examples in the docs are run, and their lists are compared with the code."""

import itertools
import re
import shlex
from collections import Counter
from pathlib import Path

import pytest

import voiceguess
from tests.helpers import ROOT, meaning_named, run
from tests.test_settings import load
from voiceguess.cli import flags
from voiceguess.language.grammar import KINDS, every_question, grammar
from voiceguess.language.record import ENGLISH
from voiceguess.language.words import words_of

PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(language):
    found = [
        block
        for text in PAGES.values()
        for block in re.findall(rf"(?s)```{language}\n(.*?)```", text)
    ]
    assert found
    return pytest.mark.parametrize("block", found, ids=range(len(found)))


@blocks("console")
def test_conversations_go_as_shown(block):
    command, *lines = block.splitlines()
    typed = "".join(f"{line[2:]}\n" for line in lines if line.startswith("> "))
    output = iter(run(*shlex.split(command)[2:], typed=typed).stdout.splitlines())
    for line in lines:
        assert line.startswith("> ") or line in output, line


@blocks("python")
def test_python_examples_print_what_they_say(block, capsys):
    exec(block, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^# (.*)", block)


@blocks("toml")
def test_settings_examples_are_accepted(block):
    assert load(block).phrases
    assert run("settings").returncode == 0


def test_every_example_in_the_table_of_phrases_means_what_it_says_and_no_meaning_is_missing():
    table = PAGES[ROOT / "docs/playing.md"].split("## What you can say")[1].split("\n## ")[0]
    kinds = {"a guess": "answer", "yes or no": "yes-no", '"ready"': "ready", "your guess": "number"}
    shown, asked_at = set(), []
    for row in re.findall(r"(?m)^\|(.*?)\|(.*?)\|.*?\|(.*`.*)\|$", table):
        when, name, examples = map(str.strip, row)
        if when:
            asked_at = list(KINDS) if when == "always" else [kinds.get(when, when)]
        shown.add(meaning := meaning_named(name.replace(" ", "_")))
        for example, kind in itertools.product(re.findall("`(.*?)`", examples), asked_at):
            phrases = grammar(ENGLISH, KINDS[kind], names=("Mia",))
            assert phrases.read(example).meaning == meaning, (kind, example)
            assert phrases.understand(words_of(ENGLISH, example)).meaning == meaning, (
                kind,
                example,
            )
    assert shown == every_question(ENGLISH).on_offer


def test_no_two_classes_share_a_name():
    files = Path(voiceguess.__file__).parent.rglob("*.py")
    names = Counter(re.findall(r"(?m)^class (\w+)", "".join(f.read_text("utf-8") for f in files)))
    assert [name for name, count in names.items() if count > 1] == []


def test_every_flag_file_and_link_that_is_named_exists():
    real = {
        flag
        for command in flags.COMMANDS
        for action in flags.make_parser(command)._actions
        for flag in action.option_strings
    }
    package = Path(voiceguess.__file__).parent
    for page, text in PAGES.items():
        if page.name != "benchmarks.md":  # which has the flags of other programs
            named = set(re.findall(r"(?<![\w-])--[a-z][\w-]+", text))
            # These are uv's, that of scripts/test, and the example in architecture.md.
            assert named - {"--python", "--with-requirements", "--all", "--three-tries"} <= real
        for file in re.findall(r"`(\w+/[\w/]+\.(?:py|npz))`", text):
            assert (package / file).exists() or (ROOT / file).exists(), file
        for target, heading in re.findall(r"\]\(([\w/.-]+)#?([\w-]*)\)", text):
            assert (page.parent / target).exists(), target
            if heading:
                headings = re.findall(r"(?m)^#+ (.*)", PAGES[(page.parent / target).resolve()])
                assert heading in [
                    re.sub("[,:`]", "", h).lower().replace(" ", "-") for h in headings
                ]


LESSONS = PAGES[ROOT / "docs/lessons.md"]


def test_each_lesson_takes_half_an_hour_and_describes_each_activity():
    _, *lessons = LESSONS.split("\n## ")
    assert len(lessons) == 2
    for lesson in lessons:
        plan = re.findall(r"(?m)^\| (\d+) \| ([^|]*)\. \|$", lesson)
        assert sum(int(minutes) for minutes, _ in plan) == 30
        assert [name for _, name in plan if f"### {name}\n" not in lesson] == []


def test_the_game_in_the_first_lesson_goes_as_shown():
    talk = voiceguess.Conversation(kids=True)
    talk.reply("ready")
    for guess, answer in re.findall(r"(?m)^\| (\d+) \| (bigger|smaller|yes) \|", LESSONS):
        assert talk.question.guess == int(guess)
        talk.reply(answer)
    assert talk.result.number == 17


def test_each_mistake_in_the_second_lesson_gets_the_error_shown():
    mistakes = re.findall(r"(?m)^\| `(.*?)` \| `(.*?)` \|", LESSONS)
    assert mistakes
    for body, error in mistakes:
        exec(f"def my_search(low, high):\n    {body}", names := {})
        with pytest.raises(ValueError, match=re.escape(error)):
            voiceguess.grade(names["my_search"])
