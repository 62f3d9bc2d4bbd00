"""This module speaks in the system's own voice, through pyttsx3."""

from typing import Any

from voiceguess.devices.advice import fix
from voiceguess.language.record import ENGLISH, Language
from voiceguess.problems import AudioProblem
from voiceguess.speaking.voice import ChildVoice, Rendering

_USUAL = Rendering()


class SystemVoice(ChildVoice):
    def __init__(self, language: Language, tuning: Rendering = _USUAL) -> None:
        super().__init__("voiceguess.speaking.system_process", "", fix("speech"), tuning)
        self._language = language

    def voices(self) -> list[list[str]]:
        """Return the id and the name of each voice for the language. For English any will do."""
        return list(self._request({"all": self._language is ENGLISH})["voices"])

    def choose(self, name: str) -> bool:
        """Speak as the voice that has this in its name, and return whether there is one."""
        matches = [voice for voice in self.voices() if name.lower() in " ".join(voice).lower()]
        exact = [voice for voice in matches if name.lower() in map(str.lower, voice)]
        self._voice = (exact + matches)[0][0] if matches else ""
        return bool(matches)

    def _request(self, request: dict[str, Any]) -> dict[str, Any]:
        answer = super()._request(request | {"language": self._language.voice})
        if answer.get("lacks_language"):
            raise AudioProblem(
                f"This system has no voice for {self._language.name}. {fix('speech')}"
            )
        return answer
