"""The graph of words that pocketsphinx makes of one question's grammar files."""

import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import pocketsphinx

from voiceguess.language import jsgf
from voiceguess.language.grammar import Grammar

Arc = tuple[int, int, float, str]  # from a state, to a state, at a chance, on a word


def compiled(grammar: Grammar) -> Any:
    """Pocketsphinx's reading of the files, joined by a rule that imports them."""
    files = (*grammar.files, "commands")
    choices = [
        f"<{file}.{rule.name}>" for file in files for rule in jsgf.rules(file) if rule.public
    ]
    choices += [" ".join(phrase) for _, phrase in grammar.own if phrase in grammar.phrases]
    imports = "".join(f"import <{file}.*>;\n" for file in files)
    rule = f"public <reply> = [<fillers.before>] ({' | '.join(choices)}) [<fillers.after>];"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "question.gram")
        file.write_text(f"#JSGF V1.0;\ngrammar question;\n{imports}{rule}", encoding="utf-8")
        # Imports are looked for beside the parent, whose rules are the fillers.
        parent = pocketsphinx.Jsgf(str(jsgf.FOLDER / "fillers.gram"))
        question = pocketsphinx.Jsgf(str(file), parent)
    return question.build_fsg(question.get_rule("question.reply"), pocketsphinx.LogMath(), lw=1)


def merged(graph: Any) -> tuple[int, list[Arc], list[int]]:
    """The same graph with equal states made one: its start, its arcs, and where it may end.

    Pocketsphinx copies a rule wherever it is used, and spends time on every copy in every frame.
    """
    with tempfile.TemporaryDirectory() as folder:
        graph.writefile(str(file := Path(folder, "question.fsg")))
        rows = [line.split() for line in file.read_text(encoding="utf-8").splitlines()]
    start, final = (row[1] for row in rows if row[0] in ("START_STATE", "FINAL_STATE"))
    free, worded = defaultdict(set), defaultdict(list)
    for _, state, to, _, *word in (row for row in rows if row[0] == "TRANSITION"):
        worded[state].append((word[0], to)) if word else free[state].add(to)
    numbers: dict[tuple[bool, frozenset[tuple[str, int]]], int] = {}

    @cache
    def number(states: frozenset[str]) -> int:
        reached, following = states.union(*map(free.__getitem__, states)), defaultdict(set)
        for word, to in (arc for state in sorted(reached) for arc in worded[state]):
            following[word].add(to)
        exits = frozenset((word, number(frozenset(to))) for word, to in sorted(following.items()))
        return numbers.setdefault((final in reached, exits), len(numbers))

    first = number(frozenset({start}))
    arcs = [(state, to, 1.0, word) for (_, exits), state in numbers.items() for word, to in exits]
    return first, sorted(arcs), [state for (may_end, _), state in numbers.items() if may_end]
