"""Think of a number, and the computer finds it by asking.

The names in __all__ are the whole public interface. Everything else may change.
"""

from voiceguess.api import Question, play
from voiceguess.dialog.events import Result

__all__ = ["Question", "Result", "__version__", "play"]
__version__ = "1.0.0"
