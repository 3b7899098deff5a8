"""Ghost-text autocomplete from counts. Knows nothing of editors."""

from foresay.errors import ForesayError

__all__ = ["ForesayError"]
__version__ = "0.1.0"
