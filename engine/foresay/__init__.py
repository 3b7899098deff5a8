"""Ghost-text autocomplete from counts. Knows nothing of editors."""

from foresay.errors import ForesayError
from foresay.predictor import DEFAULT_THRESHOLD, Predictor, Suggestion

__all__ = ["DEFAULT_THRESHOLD", "ForesayError", "Predictor", "Suggestion"]
__version__ = "0.1.0"
