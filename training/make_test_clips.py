"""Make the clips of tests/clips/: a few synthetic replies, and things that are not replies.

uv run --extra natural python -m training.make_test_clips FOLDER
"""

import re
import sys
from pathlib import Path

import numpy as np
import soundfile

from bench import make_clips
from bench.clips import COLUMNS

SAID = {
    "answer": {
        **{word: word for word in ("higher", "lower", "yes", "no", "undo", "help")},
        **{"too high": "lower", "you got it": "yes", "stop": "end", "speak slowly": "slower"},
        **{"it's forty two": "number:42"},
        **dict.fromkeys(("hello", "banana", "warmer", "can you lower the blinds"), "none"),
    },
    "ready": {
        "ready": "ready",
        "between five and fifty": "range:5:50",
        "let me guess": "player_guesses",
    },
    "number": {
        "thirteen": "number:13",
        "thirty": "number:30",
        "five hundred and twelve": "number:512",
    },
}


SENTENCES = {
    **dict.fromkeys(("not right", "not correct", "incorrect"), "no"),
    **dict.fromkeys(
        ("no, that's a bit too big", "not low enough", "higher, no wait, lower"), "lower"
    ),
    **{"yeah, you found it": "yes", "it's under sixty": "clue", "not higher": "none"},
    **{"we need a bigger table": "none", "not": "no", "right": "yes"},
}


def main(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    rows = ["\t".join(COLUMNS)]
    for speaker in ("john", "cori"):
        say = make_clips.speaker(speaker, length_scale=1.1, noise_scale=0.3, noise_w_scale=0.0)
        sentences = [("answer", SENTENCES)] if speaker == "john" else []
        for asking, phrases in [*SAID.items(), *sentences]:
            for said, expect in phrases.items():
                name = re.sub("[,']", "", f"{speaker}-{said}.flac").replace(" ", "-")
                soundfile.write(folder / name, np.pad(say(f"{said.capitalize()}."), 1600), 16_000)
                kind = "others" if expect == "none" else "replies"
                kind = "sentences" if phrases is SENTENCES else kind
                tolerate = "chat" if said == "hello" else ""
                rows.append("\t".join([name, kind, speaker, said, asking, expect, tolerate]))
    (folder / "clips.tsv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
