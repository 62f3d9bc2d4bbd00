"""List the spoken names of Tux Paint's stamps as labelled clips, in Spanish and French.

    apt-get download tuxpaint-stamps-default && dpkg -x tuxpaint-stamps-default_*.deb unpacked
    python -m training.gather_stamps unpacked/usr/share/tuxpaint/stamps

They are recordings of people, and none is a reply. It writes clips.tsv in that folder.
"""

import re
import sys
from pathlib import Path


def main(folder: Path) -> None:
    rows = ["file\tset\tspeaker\tsaid\tasking\texpect"]
    for code in "es", "fr":
        for sound in sorted(folder.rglob(f"*_desc_{code}.ogg")):
            names = sound.with_name(sound.name.replace(f"_desc_{code}.ogg", ".txt"))
            text = names.read_text("utf-8") if names.exists() else ""
            if said := re.search(rf"^{code}\.utf8=(.{{2,40}})$", text, re.MULTILINE):
                file, words = sound.relative_to(folder), " ".join(said[1].split())
                rows.append(f"{file}\t{code}-stamps\ttuxpaint-{code}\t{words}\tanswer\tnone")
    (folder / "clips.tsv").write_text("\n".join(rows) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
