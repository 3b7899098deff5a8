"""Ghost-text autocomplete from counts. Knows nothing of editors."""

from foresay.errors import ForesayError
from foresay.ghost.writer import DEFAULT_THRESHOLD, Suggestion
from foresay.predictor import Predictor

__all__ = ["DEFAULT_THRESHOLD", "ForesayError", "Predictor", "Suggestion"]
__version__ = "0.1.0"
