"""Measures a model on texts, and chooses a recipe's settings by that measure."""
