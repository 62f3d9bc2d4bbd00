"""This module takes one part out of hearing, to show what that part is worth."""

from contextlib import AbstractContextManager, nullcontext
from unittest import mock

from voiceguess.language.record import Language
from voiceguess.recognition.fitted import Network, load


def _with_no_adapter(language: Language) -> dict[str, Network]:
    networks = load(language)
    adapter = networks["adapter"]
    return networks | {"adapter": Network(0 * adapter.direct, adapter.hidden, 0 * adapter.output)}


PARTS = {
    "adapter": ("voiceguess.recognition.fitted.load", _with_no_adapter),
    "corrections": ("voiceguess.recognition.whisper.scoring._shipped_tuning", lambda language: {}),
    "slowing": ("voiceguess.recognition.speech.normalise_vocal_tract", lambda samples: None),
}
_IN_A_GAME = {"habits": ("voiceguess.dialog.habits.Habits.weighed", lambda _, reply, __: reply)}


def without(part: str | None) -> AbstractContextManager[object]:
    """Take the part out of any recogniser or game that is made and used inside this context."""
    return mock.patch(*(PARTS | _IN_A_GAME)[part]) if part else nullcontext()
