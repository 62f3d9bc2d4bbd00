"""Think of a number, and the computer finds it by asking.

The names in __all__ are the whole public interface. Everything else may change.
"""

TYPE_CHECKING = False  # Importing it from typing would delay the handling of Ctrl-C.
if TYPE_CHECKING:
    from voiceguess.api import Conversation, Question, Result, grade, play

__all__ = ["Conversation", "Question", "Result", "__version__", "grade", "play"]
__version__ = "1.1.0"


def __getattr__(name: str) -> object:
    """Import the API on first use, so that the audio child processes start without the dialog."""
    if name not in __all__:
        raise AttributeError(f"module 'voiceguess' has no attribute {name!r}")
    from voiceguess import api

    return getattr(api, name)
