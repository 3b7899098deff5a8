"""Text to model file, one module a stage: recipe, corpus, vocabulary, counts, smoothing."""

from foresay.compiler.build import compile_model
from foresay.compiler.recipe import Recipe, Source

__all__ = ["Recipe", "Source", "compile_model"]
