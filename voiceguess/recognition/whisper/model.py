"""Finding, and fetching, the model behind `--hearing best`. Only `download` uses the network."""

import hashlib
import os
import shutil
from pathlib import Path

from voiceguess.problems import FileProblem

REPOSITORY = "openai/whisper-tiny"
REVISION = "169d4a4341b33bc18d8881c4b69c2e104e1cc0af"
MEGABYTES = 152
SHA256 = {
    "model.safetensors": "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
    "vocab.json": "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
}


def find() -> Path | None:
    """The folder in the Hugging Face cache that holds the model, if one does."""
    snapshots = _snapshots()
    folders = [snapshots / REVISION, *sorted(snapshots.glob("*"))]
    return next((f for f in folders if all(os.path.lexists(f / name) for name in SHA256)), None)


def is_intact(folder: Path) -> bool:
    return all(_digest(folder / name) == digest for name, digest in SHA256.items())


def download() -> Path:
    """Fetch whatever is missing or damaged. Raises FileProblem."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RevisionNotFoundError

    def fetch(revision: str) -> Path:
        for name, digest in SHA256.items():
            file = Path(hf_hub_download(REPOSITORY, name, revision=revision))
            if _digest(file) != digest:
                hf_hub_download(REPOSITORY, name, revision=revision, force_download=True)
        return file.parent

    try:
        try:
            folder = fetch(REVISION)
        except RevisionNotFoundError:
            folder = fetch("main")  # a mirror may have nothing else; the digests still pin it
    except Exception as error:  # the hub's client raises those of several other libraries
        cause = (str(error).splitlines() or [type(error).__name__])[0][:200]
        raise FileProblem(
            f"Could not download {REPOSITORY}: {cause}\nCheck the connection and the free space, "
            "and try again. The game plays with --hearing basic meanwhile."
        ) from None
    if not is_intact(folder):
        raise FileProblem("The downloaded model is not the one expected. Try again later.")
    return folder


def adopt(source: Path) -> Path:
    """Copy the model from a folder into the cache, for a machine with no network."""
    if not is_intact(source):
        raise FileProblem(
            f"{source} does not hold an undamaged {REPOSITORY}. "
            f"It needs that model's {' and '.join(SHA256)}."
        )
    folder = _snapshots() / REVISION
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in SHA256:
            Path(shutil.copyfile(source / name, folder / f"{name}.part")).replace(folder / name)
    except OSError as error:
        raise FileProblem(
            f"Cannot write to {folder}: {error.strerror}. Set HF_HOME elsewhere."
        ) from None
    return folder


def _snapshots() -> Path:
    """Where huggingface_hub keeps it. Asking it would take longer than starting the game."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    hub = os.environ.get("HF_HUB_CACHE") or os.environ.get("HUGGINGFACE_HUB_CACHE")
    cache = os.path.expanduser(hub or Path(os.environ.get("HF_HOME") or usual, "hub"))
    return Path(cache, f"models--{REPOSITORY.replace('/', '--')}", "snapshots")


def _digest(file: Path) -> str | None:
    digest = hashlib.sha256()
    try:
        with file.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
    except OSError:
        return None
    return digest.hexdigest()
