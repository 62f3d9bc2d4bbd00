"""This module gives the fix for each fault of sound, on the platform that we are running on."""

import sys

_FIXES = {
    "portaudio": {
        "linux": "Install it with `sudo apt install libportaudio2`.",
        "": "Reinstall voiceguess, whose sounddevice package includes it.",
    },
    "speech": {
        "linux": "Install espeak-ng with `sudo apt install espeak-ng`.",
        "darwin": "Choose a voice in System Settings > Accessibility > Spoken Content.",
        "win32": (
            "Add the language and its text-to-speech in Settings > Time & language. If "
            "`voiceguess voices` still lacks it, that voice is OneCore only, which the game "
            "cannot use: install a SAPI 5 voice, such as eSpeak's."
        ),
    },
    "muted": {
        "linux": "It may be muted: check the sound settings, or `pavucontrol`.",
        "darwin": "Allow your terminal in System Settings > Privacy & Security > Microphone.",
        "win32": "Unmute it, and allow desktop apps in Settings > Privacy & security > Microphone.",
    },
    "microphone refused": {
        "linux": "Close any program that is using it, or pick another with --microphone.",
        "darwin": "Allow your terminal in System Settings > Privacy & Security > Microphone.",
        "win32": (
            "Allow desktop apps in Settings > Privacy & security > Microphone, "
            "and close any program that is using it."
        ),
    },
    "speaker refused": {"": "Close any program that is using it, or pick another with --speaker."},
    "ffmpeg": {
        "linux": "Install it with `sudo apt install ffmpeg`.",
        "darwin": "Install it with `brew install ffmpeg`.",
        "win32": "Install it with `winget install ffmpeg`.",
    },
    "microphone": {"": "Plug one in, or pick one from `voiceguess devices` with --microphone."},
    "speaker": {"": "Plug one in, or pick one from `voiceguess devices` with --speaker."},
}


def fix(fault: str) -> str:
    fixes = _FIXES[fault]
    return fixes.get(sys.platform) or fixes.get("") or fixes["linux"]
