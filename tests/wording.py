"""Finds lines by their keys, so that a test of the dialog holds whatever they say.

`guess(guess=50)` stands for any wording of that line with 50 in that gap, and anything in the
others. A gap may hold a label, as in `echo(said=lower)`. Lines with commas between them must come
in that order.
"""

import ast
import re

from voiceguess.language import notation

NOUNS = {"guesses": "guess", "halving": "guess", "games": "game", "numbers": "number"}
NOUNS |= {"halvings": "halving"}


def pattern(state, lines, between=".*"):
    tree = ast.parse(f"({lines},)", mode="eval").body
    return between.join(_line(state, "game", node) for node in tree.elts)


def _line(state, table, node):
    key, given = (node.func.id, node.keywords) if isinstance(node, ast.Call) else (node.id, [])
    gaps = {each.arg: _value(state, each.arg, each.value) for each in given}
    lines = state.language.lines
    key += "_terse" * (state.settings.terse and f"{table}.{key}_terse" in lines)
    found = (state.settings.kids and lines.get(f"kids.{table}.{key}")) or lines[f"{table}.{key}"]
    ways = []
    for wording in [found] if isinstance(found, str) else found:
        parts = re.split(r"{(\w+)}", wording)
        assert set(gaps) <= {gap.lower() for gap in parts[1::2]}, f"{key} lacks a gap"
        parts[::2] = map(re.escape, parts[::2])
        parts[1::2] = (gaps.get(gap.lower(), ".+?") for gap in parts[1::2])
        ways.append("".join(parts))
    return f"(?:{'|'.join(ways)})"


def _value(state, gap, node):
    if isinstance(node, ast.Name | ast.Call):
        return f"(?i:{_line(state, 'label', node)})"
    value = ast.literal_eval(node)
    if gap in NOUNS:
        value = state.counted(value, NOUNS[gap]).shown
    text = value if isinstance(value, str) else notation.shown(state.language, value)
    return rf"(?<!\d)(?i:{re.escape(text)})(?!\d)"
