"""lan.json keeps the secret part of the page's address, so that a bookmark outlives a restart."""

import json
import re
import secrets
from collections.abc import Callable

from voiceguess.problems import FileProblem
from voiceguess.storage import files

FORMAT = 1


def of_the_address(report: Callable[[str], None]) -> str:
    """Return the stored secret, or store a new one. If that fails, report it and serve anyway."""
    path, new = files.data_folder() / "lan.json", secrets.token_urlsafe(16)
    try:
        with files.changing(path):
            try:
                if document := files.read_json(path, FORMAT):
                    kept = document.get("secret")
                    if isinstance(kept, str) and re.fullmatch(r"[\w-]{16,}", kept, re.ASCII):
                        return kept
                    raise files.Damaged(f"{path} is damaged.")
            except files.Damaged as damage:
                report(f"{damage} It is kept as {files.set_aside(path)}, and the address is new.")
            files.write(path, json.dumps({"format": FORMAT, "secret": new}).encode())
    except FileProblem as problem:
        report(f"{problem} This address lasts only for this run.")
    return new
