"""This module finds and fetches the pretrained models. Only `download` uses the network."""

import contextlib
import errno
import hashlib
import logging
import os
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from voiceguess.problems import FileProblem

_OFFLINE = "HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE forbids it. Unset that, or use --from."
_BUSY = "It is busy or down, so try again later."
_REFUSED = (
    "It, or a proxy or filter on this network, refuses the model. Check HF_TOKEN and HF_ENDPOINT "
    "if you have set them, try another network, or copy the model in with --from."
)
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EACCES, errno.EROFS, errno.ENOTDIR)


@dataclass(frozen=True)
class Model:
    repository: str  # This is its name on Hugging Face.
    revision: str
    megabytes: int
    sha256: Mapping[str, str]  # This has the digest of each file, by name.
    meanwhile: str  # This says what the game uses without it.
    subfolder: str = ""

    def find(self) -> Path | None:
        """Return the folder in the Hugging Face cache that holds the model, if one does."""
        snapshots = [self._snapshots / self.revision, *sorted(self._snapshots.glob("*"))]
        folders = (snapshot / self.subfolder for snapshot in snapshots)
        return next((f for f in folders if all(os.path.lexists(f / n) for n in self.sha256)), None)

    def is_intact(self, folder: Path) -> bool:
        return all(_digest(folder / name) == digest for name, digest in self.sha256.items())

    def download(self) -> Path:
        """Fetch whatever is missing or damaged. Raise FileProblem if that fails."""
        from huggingface_hub import hf_hub_download
        from huggingface_hub.errors import RevisionNotFoundError

        def fetch(revision: str) -> Path:
            for name, digest in self.sha256.items():
                wanted = self.repository, f"{self.subfolder}/{name}".lstrip("/")
                file = Path(hf_hub_download(*wanted, revision=revision))
                if _digest(file) != digest:
                    file.unlink()  # An older client would otherwise leave a plain file as it is.
                    hf_hub_download(*wanted, revision=revision, force_download=True)
            return file.parent

        try:
            folder = None
            with contextlib.suppress(RevisionNotFoundError):
                folder = fetch(self.revision)
            # A mirror may have nothing but main. The digests still pin it.
            folder = folder or fetch("main")
        except Exception as error:  # The hub's client raises the errors of several other libraries.
            logging.info("the download failed", exc_info=True)
            raise FileProblem(
                f"Could not download {self.repository}: {self._explained(error)}\n"
                f"The game plays with {self.meanwhile} meanwhile."
            ) from None
        if not self.is_intact(folder):
            raise FileProblem("The downloaded model is not the one expected. Try again later.")
        return folder

    def adopt(self, source: Path) -> Path:
        """Copy the model from a folder into the cache, for a machine with no network."""
        if not self.is_intact(source):
            raise FileProblem(
                f"{source} does not hold an undamaged {self.repository}. "
                f"It needs that model's {' and '.join(self.sha256)}."
            )
        folder = self._snapshots / self.revision / self.subfolder
        drafts = {name: folder / f"{name}.part" for name in self.sha256}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for name, draft in drafts.items():
                Path(shutil.copyfile(source / name, draft)).replace(folder / name)
        except OSError as error:
            for draft in filter(os.path.exists, drafts.values()):
                draft.unlink()
            raise FileProblem(self._cannot_write(error)) from None
        return folder

    def _explained(self, error: BaseException) -> str:
        """Return the cause and the fix, since the client blames the connection for nearly all."""
        from huggingface_hub.errors import OfflineModeIsEnabled

        for cause in _causes(error):
            if isinstance(cause, OfflineModeIsEnabled):
                return _OFFLINE
            if status := getattr(getattr(cause, "response", None), "status_code", None):
                busy = status == 429 or status >= 500
                return f"the server answered {status}. {_BUSY if busy else _REFUSED}"
            if isinstance(cause, OSError) and cause.errno in _DISK_ERRORS:
                return self._cannot_write(cause)
        words = " ".join(str(cause).split())[:200].rstrip(".") or type(cause).__name__
        return f"{words}. Check the connection and any proxy, and try again."

    def _cannot_write(self, error: OSError) -> str:
        return (
            f"Cannot write to {self._snapshots.parent}: {error.strerror}. "
            f"It needs {self.megabytes} MB; make room, or set HF_HOME elsewhere."
        )

    @property
    def _snapshots(self) -> Path:
        """Return the folder in which huggingface_hub keeps this model's revisions.

        Only its constants are imported, since its functions would add 0.15 s to every start.
        """
        from huggingface_hub import constants

        name = constants.REPO_ID_SEPARATOR.join(["models", *self.repository.split("/")])
        return Path(constants.HF_HUB_CACHE, name, "snapshots")


WHISPER = Model(
    "openai/whisper-tiny",
    "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    megabytes=152,
    sha256={
        "model.safetensors": "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
        "vocab.json": "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
    },
    meanwhile="--hearing basic",
)
NATURAL_VOICE = Model(
    "rhasspy/piper-voices",
    "787e2bde51f316fdd6727dbe37b765f37c766413",
    megabytes=64,
    sha256={
        "en_US-ljspeech-medium.onnx": (
            "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"
        ),
        "en_US-ljspeech-medium.onnx.json": (
            "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"
        ),
    },
    meanwhile="the system's voice",
    subfolder="en/en_US/ljspeech/medium",
)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def digest_of(file: Path, prefix: bytes = b"") -> str:
    """Return the SHA-256 of the prefix followed by the file. This may raise OSError."""
    digest = hashlib.sha256(prefix)
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def _digest(file: Path) -> str | None:
    try:
        return digest_of(file)
    except OSError:
        return None
