"""Text to model file, one module a stage. `build` runs them in turn."""

from foresay.compiler.build import compile_model
from foresay.compiler.recipe import Recipe, Source

__all__ = ["Recipe", "Source", "compile_model"]
