"""The system's own voice, through pyttsx3."""

from voiceguess.devices.advice import fix
from voiceguess.speaking.child_voice import ChildVoice, Rendering

_USUAL = Rendering()


class SystemVoice(ChildVoice):
    def __init__(self, tuning: Rendering = _USUAL) -> None:
        super().__init__("voiceguess.speaking.system_process", "", fix("speech"), tuning)

    def voices(self) -> list[list[str]]:
        """The id and the name of each voice on this system."""
        return list(self._request({})["voices"])

    def choose(self, name: str) -> bool:
        """Speak as the voice that has this in its name. False if there is none."""
        matches = [voice for voice in self.voices() if name.lower() in " ".join(voice).lower()]
        exact = [voice for voice in matches if name.lower() in map(str.lower, voice)]
        self._voice = (exact + matches)[0][0] if matches else ""
        return bool(matches)
